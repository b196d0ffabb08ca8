from pygomo import BoardPosition, EngineClient, Move

position = BoardPosition()
for number, point in enumerate(["h8", "a1", "i8", "a3", "j8", "g8", "k8", "a5"]):
    position.add_move(Move(point), position.OPPONENT if number % 2 else position.SELF)
with EngineClient("pbrain-fivestone") as engine:
    engine.start(board_size=15)
    engine.configure(rule="standard", timeout_turn=1000, messages="ucilike")
    if (reply := engine.board(position, timeout=60)) and reply.eval:
        print(reply.move.to_algebraic(), reply.eval.raw_value)
