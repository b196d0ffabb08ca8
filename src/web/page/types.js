// The shapes of the replies that `src/web/messages` sends.

/** @typedef {"X" | "O"} Mark */
/** @typedef {string} Point `x,y`, from the top left. */
/** @typedef {string} Position An analysis board as a query string. Only the engine reads it. */
/** @typedef {"freestyle" | "standard" | "caro" | "caro-exact" | "renju"} Rule */
/** @typedef {"beginner" | "easy" | "medium" | "hard" | "expert" | "master"} Level */
/** @typedef {{ point: Point, mark: Mark }} Move */

/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {Rule} rule
 * @property {Mark} firstMark
 * @property {Record<Mark, Point[]>} stones
 * @property {number} ply
 * @property {Point | null} last
 * @property {Mark} toMove
 * @property {Point[]} forbidden
 * @property {(Move & { cause: "blocked" | "overline" })[]} voidRows
 * @property {boolean} isOver
 * @property {boolean} hasOnlyFouls
 * @property {"overline" | "double-four" | "double-three" | null} foul That a game from a file ended in.
 * @property {Mark | null} winner
 * @property {Point[]} row The winning one, from end to end.
 */

/**
 * @typedef {object} Settings
 * @property {"computer" | "friend"} opponent
 * @property {Level} level
 * @property {string} size
 * @property {Rule} rule
 * @property {boolean} blocksBothEnds
 * @property {boolean} goesFirst
 * @property {Mark} firstMark
 * @property {boolean} alternates
 * @property {boolean} tapTwice
 */

/**
 * @typedef {object} PlayView
 * @property {string} saved
 * @property {Board} board
 * @property {Position} position
 * @property {Settings} settings
 * @property {Mark | null} computer
 * @property {Record<"wins" | "losses" | Mark, number>} score
 * @property {boolean} mayPlay
 * @property {boolean} mayUndo
 * @property {boolean} asksToGiveUp
 * @property {{ position: Position, level: Level } | null} search For the computer's move, or a hint.
 */

/**
 * @typedef {object} RoomView
 * @property {Board} board
 * @property {Position} position
 * @property {Mark | null} you Null for someone who watches.
 * @property {{ mark: Mark, hasJoined: boolean, isHere: boolean, wins: number }[]} players
 * @property {number} watchers
 * @property {{ by: Mark, kind: "undo" | "rematch" } | null} offer
 * @property {boolean} isOver
 * @property {Mark | null} winner
 * @property {Mark | null} resigned
 * @property {boolean} mayPlay
 * @property {boolean} mayUndo
 * @property {boolean} mayRematch
 * @property {boolean} mayResign
 */

/**
 * @typedef {object} StudyView
 * @property {Position} position
 * @property {Position} game Without the variation, and at its end.
 * @property {Position} shown Only what is on the board.
 * @property {Board} board
 * @property {Move[]} moves Of the variation, or else the game.
 * @property {number} gamePlies
 * @property {number | null} branchPly
 * @property {Record<Mark, string | null>} names
 */

/** @typedef {{ percent: number, moves: number | null }} Chance `moves` is the length of a forced result. */
/** @typedef {{ lines: { moves: Move[], chance: Chance }[], depth: number | null }} Analysis */

/**
 * @typedef {object} Remark
 * @property {number} number
 * @property {Move} played
 * @property {"lost-the-game" | "missed-win" | "mistake" | "allowed-win"} judgement
 * @property {Chance} before
 * @property {Chance} after
 * @property {Move[]} line It begins with the better move.
 * @property {Move[]} reply What follows the move that was played.
 */

/** @typedef {{ chances: number[], remarks: Remark[], sgf: string }} Review X's chance in percent, by ply. */
/** @typedef {{ wins: { moves: Move[], length: number }[], isComplete: boolean, sgf: string }} Solution */

/**
 * What each type of request results in.
 * @typedef {object} Results
 * @property {PlayView} play
 * @property {StudyView} study
 * @property {{ position: Position, games: number, statesRule: boolean, lossyEncoding: string | null }} open
 * @property {string} export
 * @property {{ point: Point, nodes: number, milliseconds: number }} think
 * @property {Analysis} analyze
 * @property {Review} review
 * @property {Solution} solve
 */

/** @typedef {{ progress?: unknown, result?: unknown, refusal?: { code: string, message: string } }} Reply */
/** @typedef {string | Record<string, unknown>} Command */

export {};
