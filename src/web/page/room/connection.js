// A room's WebSocket, which connects again whenever it is lost.

/** @import { Greeting, Reply, RoomMessage, RoomView } from "../types.js" */
import { RefusalError } from "../engine/refusal.js";

/** The server sends something every ten seconds, and answers a command at once. */
const SILENCE_MILLISECONDS = 25_000;
const ANSWER_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = [250, 1000, 2000, 4000, 8000];

/**
 * @typedef {object} Listener
 * @property {(view: RoomView) => void} onView
 * @property {(refusal: RefusalError) => void} onRefusal
 * @property {(obstacle: RefusalError) => void} onLost
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;
  #isAnswerDue = false;
  #lifetime = new AbortController();
  #address;
  #greeting;
  #listener;

  /**
   * @param {URL} address
   * @param {Greeting} greeting
   * @param {Listener} listener
   */
  constructor(address, greeting, listener) {
    this.#address = address.href.replace(/^http/, "ws");
    this.#greeting = greeting;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    // A phone that slept may hold a socket that only seems open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#renew(), { signal });
    addEventListener("online", () => this.#renew(), { signal });
    addEventListener("offline", () => this.#reconnectLater(), { signal });
    this.#connect();
  }

  /**
   * @param {Greeting | RoomMessage} message
   * @returns {boolean} False if the socket is known to be closed.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#isAnswerDue = true;
    this.#setTimer(ANSWER_MILLISECONDS, () => this.#reconnectLater());
    return true;
  }

  close() {
    this.#lifetime.abort();
    this.#closeSocket();
    clearTimeout(this.#timer);
  }

  #renew() {
    if (this.#isAnswerDue) this.#reconnectLater();
    this.#connect();
  }

  #connect() {
    this.#closeSocket();
    this.#socket = new WebSocket(this.#address);
    this.#socket.onopen = () => this.send(this.#greeting);
    this.#socket.onmessage = ({ data }) => this.#onReply(JSON.parse(data));
    this.#socket.onclose = () => this.#reconnectLater();
    this.#setTimer(ANSWER_MILLISECONDS, () => this.#reconnectLater());
  }

  /** @param {Reply<RoomView>} reply */
  #onReply(reply) {
    // A heartbeat shows only that the way back works.
    if ("progress" in reply && this.#isAnswerDue) return;
    this.#isAnswerDue = false;
    this.#setTimer(SILENCE_MILLISECONDS, () => this.#reconnectLater());
    if ("refusal" in reply) this.#listener.onRefusal(new RefusalError(reply.refusal));
    if (!("result" in reply)) return;
    this.#failures = 0;
    this.#listener.onView(reply.result);
  }

  #reconnectLater() {
    this.#closeSocket();
    const delay = RETRY_MILLISECONDS[Math.min(this.#failures++, RETRY_MILLISECONDS.length - 1)];
    // Spread out, so that a server that restarts does not get everyone at once.
    this.#setTimer(delay * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.onLost(new RefusalError({ code: "unreachable" }));
  }

  #closeSocket() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action It replaces the timer's earlier action.
   */
  #setTimer(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
