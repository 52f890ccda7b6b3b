// One engine, which runs for as long as its channel to the host is open.

import { connect } from "../host/chosen.js";

/** @import { Answer, BestLine, Channel, Game, Judgement, Limits, Report } from "../types.js" */

export const FULL_SKILL = 20;

/**
 * @typedef {object} Pending
 * @property {number} id
 * @property {(answer: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(lines: BestLine[]) => void} onLines
 */

export class Engine {
  /** @type {Channel | null} */
  #channel = null;
  /** @type {Pending | null} */
  #pending = null;
  #name = "";
  #searches = 0;

  constructor() {
    // A browser may keep a page that was left, and its engines, in case the user comes back.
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
   * @param {{game: Game}} fields
   * @param {(lines: BestLine[]) => void} onLines
   */
  #order(name, kind, fields, onLines = () => {}) {
    if (name !== this.#name) this.close();
    this.#name = name;
    this.#take()?.resolve(null);
    const id = ++this.#searches;
    return new Promise((resolve, reject) => {
      this.#pending = { id, resolve, reject, onLines };
      this.#channel ??= connect(name, this.#receive.bind(this), this.#fail.bind(this));
      this.#channel.send({ [kind]: { id, ...fields } });
    });
  }

  stop() {
    if (this.#pending) this.#channel?.send("stop");
    this.#take()?.resolve(null);
  }

  /** Ends the engine. The next search starts another. */
  close() {
    this.#take()?.resolve(null);
    this.#channel?.close();
    this.#channel = null;
  }

  #take() {
    const pending = this.#pending;
    this.#pending = null;
    return pending;
  }

  /** @param {Report} report */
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
