// This page's stay in one room: what the server has said, and what is still on its way.

/** @import { NewRoom, Point, RoomMessage, RoomView } from "../types.js" */
/** @import { RefusalError } from "../engine/refusal.js" */
import { configuration } from "../configuration.js";
import { isRefusal } from "../engine/refusal.js";
import { say } from "../language.js";
import { keepGame } from "../library/games.js";
import { showError, showMessage } from "../notices.js";
import { randomId } from "../random.js";
import { getPreference, setPreference } from "../storage.js";
import { Connection } from "./connection.js";

export class Visit {
  /** @type {RoomView | undefined} */
  view;
  isConnected = false;
  /** @type {RefusalError | undefined} Why there is no view yet. */
  obstacle;
  /** Whether the obstacle will stay. */
  isDead = false;
  /** @type {string | undefined} The key of a seat that the user may move here. */
  key;
  /** Whether the user has chosen to watch. */
  isWatching = false;
  hasLostSeat = false;
  /** @type {{ point: Point, position: string, isLost: boolean } | undefined} A move that no view has shown yet. */
  move;
  #viewedAt = 0;
  #connection;
  #onChange;

  /**
   * @param {string} name
   * @param {NewRoom | null} terms With them, the room is made.
   * @param {(before: RoomView | undefined) => void} onChange Gets the view before the change.
   */
  constructor(name, terms, onChange) {
    this.name = name;
    this.#onChange = onChange;
    this.#connection = new Connection(
      new URL(`${configuration.server}rooms/${name}`, location.href),
      { join: { secret: secret(), terms, look: true } },
      {
        onView: (view) => this.#accept(view),
        onRefusal: (refusal) => this.#onRefusal(refusal),
        onLost: (obstacle) => {
          this.isConnected = false;
          this.obstacle ??= obstacle;
          if (this.move) this.move.isLost = true;
          onChange(this.view);
        },
      },
    );
  }

  /** The milliseconds since the view was made. */
  get age() {
    return performance.now() - this.#viewedAt;
  }

  /** @param {RoomMessage} message */
  send(message) {
    if (this.isConnected && this.#connection.send(message)) return true;
    showMessage(say("notSent", { cause: say("connectionDown") }));
    return false;
  }

  /** @param {Point} point */
  play(point) {
    if (!this.view) return;
    const { board, mayPlay, position } = this.view;
    const isSent = this.send({ play: { point, ply: board.ply } });
    if (mayPlay && !(isSent && this.move?.isLost === false)) this.move = { point, position, isLost: !isSent };
    this.#onChange(this.view);
  }

  close() {
    this.isConnected = false;
    this.#connection.close();
  }

  /** @param {RoomView} view */
  #accept(view) {
    const before = this.view;
    if (view.you) {
      if (!before?.you) setPreference("room", this.name);
      if (view.isOver && view.board.ply && view.position !== before?.position) keepGame(view.position);
      if (this.key === view.key) this.key = undefined;
      this.hasLostSeat = false;
    } else if (before?.key) {
      // A seat that has moved keeps its key, and one that was freed does not.
      const seat = before.players.findIndex(({ mark }) => mark === before.you);
      this.key = view.players[seat].hasJoined ? before.key : undefined;
      [this.hasLostSeat, this.isWatching] = [true, false];
    }
    if (this.move?.position !== view.position || !view.mayPlay) this.move = undefined;
    [this.view, this.#viewedAt, this.isConnected, this.obstacle] = [view, performance.now(), true, undefined];
    this.#onChange(before);
  }

  /** @param {RefusalError} refusal */
  #onRefusal(refusal) {
    this.obstacle = refusal;
    if (isRefusal(refusal, "no-such-room", "too-many-rooms")) {
      if (getPreference("room") === this.name) setPreference("room", null);
      this.close();
      [this.view, this.isDead] = [undefined, true];
    } else if (this.view) showError(refusal);
    if (isRefusal(refusal, "wrong-key")) this.key = undefined;
    if (this.isConnected) this.move = undefined;
    this.#onChange(this.view);
  }
}

/** The secret by which a server knows this browser's seats. */
function secret() {
  if (!/^[0-9a-f]{32}$/i.test(getPreference("secret") ?? "")) setPreference("secret", randomId());
  return getPreference("secret") ?? "";
}
