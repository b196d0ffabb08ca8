// A room's WebSocket, which connects again whenever it is lost.

/** @import { Command, Reply, RoomView } from "../types.js" */
import { Refusal } from "../engine/refusal.js";

/** The server sends something every ten seconds, and answers a command at once. */
const SILENCE_MILLISECONDS = 25_000;
const ANSWER_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = [250, 1000, 2000, 4000, 8000];

/**
 * @typedef {object} Listener
 * @property {(view: RoomView) => void} onView
 * @property {(refusal: Refusal) => void} onRefusal
 * @property {() => void} onLost
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;
  #lifetime = new AbortController();
  #address;
  #greeting;
  #listener;

  /**
   * @param {URL} address
   * @param {Command} greeting
   * @param {Listener} listener
   */
  constructor(address, greeting, listener) {
    this.#address = address.href.replace(/^http/, "ws");
    this.#greeting = greeting;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    // A phone that slept may hold a socket that only seems open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    this.#connect();
  }

  /** @param {Command} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      return this.#listener.onRefusal(new Refusal({ code: "unreachable" }));
    }
    this.#socket.send(JSON.stringify(command));
    this.#after(ANSWER_MILLISECONDS, () => this.#lose());
  }

  close() {
    this.#lifetime.abort();
    this.#hangUp();
    clearTimeout(this.#timer);
  }

  #connect() {
    this.#hangUp();
    this.#socket = new WebSocket(this.#address);
    this.#socket.onopen = () => this.send(this.#greeting);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#after(ANSWER_MILLISECONDS, () => this.#lose());
  }

  /** @param {Reply} reply */
  #hear({ result, refusal }) {
    this.#after(SILENCE_MILLISECONDS, () => this.#lose());
    if (refusal) this.#listener.onRefusal(new Refusal(refusal));
    if (!result) return;
    this.#failures = 0;
    this.#listener.onView(/** @type {RoomView} */ (result));
  }

  #lose() {
    this.#hangUp();
    const delay = RETRY_MILLISECONDS[Math.min(this.#failures++, RETRY_MILLISECONDS.length - 1)];
    // Spread out, so that a server that restarts does not get everyone at once.
    this.#after(delay * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.onLost();
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action It replaces the one that was waiting.
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
