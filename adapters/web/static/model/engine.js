// One engine process, which lives as long as its socket.

import { ServerGone } from "./api.js";

/** @import { Answer, BestLine, Game, Judgement, Limits } from "../types.js" */

export const FULL_SKILL = 20;

/**
 * @typedef {object} Pending
 * @property {number} id
 * @property {string} order
 * @property {(answer: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(lines: BestLine[]) => void} onLines
 */

export class Engine {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Pending | null} */
  #pending = null;
  #name = "";
  #searches = 0;

  constructor() {
    // A browser may keep a page that was left, and its sockets, in case the user comes back.
    addEventListener("pagehide", () => this.close());
  }

  /**
   * Ends any search that is running and starts another. It gives `null` if it is itself ended early.
   *
   * @param {string} name Which of the server's engines.
   * @param {Game} game
   * @param {Limits} limits
   * @param {(lines: BestLine[]) => void} [onLines]
   * @returns {Promise<Answer | null>}
   */
  search(name, game, limits, onLines) {
    return this.#order(name, "search", { game, ...limits }, onLines);
  }

  /**
   * Like `search`, for a judgement of the game's move after `ply` others.
   *
   * @param {string} name
   * @param {{game: Game, ply: number, book?: boolean}} move
   * @returns {Promise<Judgement | null>}
   */
  review(name, move) {
    return this.#order(name, "review", move);
  }

  /**
   * @param {string} name
   * @param {"search" | "review"} kind
   * @param {object} fields
   * @param {(lines: BestLine[]) => void} onLines
   */
  #order(name, kind, fields, onLines = () => {}) {
    if (name !== this.#name) this.close();
    this.#name = name;
    this.#take()?.resolve(null);
    const id = ++this.#searches;
    const order = JSON.stringify({ [kind]: { id, ...fields } });
    return new Promise((resolve, reject) => {
      this.#pending = { id, order, resolve, reject, onLines };
      this.#socket ??= this.#connect();
      this.#send(order);
    });
  }

  stop() {
    if (this.#pending) this.#send('"stop"');
    this.#take()?.resolve(null);
  }

  /** Ends the process. The next search starts another. */
  close() {
    this.#take()?.resolve(null);
    // One that is still connecting closes when it opens; closing it now would be logged as a fault.
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.close();
    this.#socket = null;
  }

  #take() {
    const pending = this.#pending;
    this.#pending = null;
    return pending;
  }

  /** @param {string} order */
  #send(order) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(order);
  }

  #connect() {
    const socket = new WebSocket(`ws://${location.host}/api/engine/${encodeURIComponent(this.#name)}`);
    socket.onopen = () => {
      if (socket !== this.#socket) socket.close();
      else if (this.#pending) socket.send(this.#pending.order);
    };
    socket.onmessage = (event) => socket === this.#socket && this.#receive(JSON.parse(event.data));
    socket.onclose = () => socket === this.#socket && this.#fail(new ServerGone());
    return socket;
  }

  /** @param {Partial<Answer> & {id?: number, error?: string, judgement?: Judgement}} report */
  #receive({ id, error, judgement, turn, shown = [], score = null, lines = [], words = "" }) {
    if (id !== undefined && id !== this.#pending?.id) return;
    if (error) return this.#fail(new Error(error));
    if (judgement) return this.#take()?.resolve(judgement);
    this.#pending?.onLines(lines);
    if (turn) this.#take()?.resolve({ turn, shown, score, lines, words });
  }

  /** @param {Error} error */
  #fail(error) {
    this.#take()?.reject(error);
    this.close();
  }
}
