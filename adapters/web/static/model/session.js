// The page's state. A change takes effect only once the server has accepted it, so a refused one loses nothing.

import { showError } from "../dom.js";
import { fetchView } from "./api.js";

/** @import { Click, Line, Setup, Side, State, View } from "../types.js" */
/** @typedef {Partial<State> & {entered?: Click[]}} Change */

/**
 * Equal for two moments exactly when the same moves led to them.
 *
 * @param {Line} line
 */
export function positionKey({ variant, fen, moves }, ply = moves.length) {
  return `${variant} ${fen} ${moves.slice(0, ply).join(" ")}`;
}

export class Session {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {(isBusy: boolean) => void} */
  onBusy = () => {};

  /**
   * @param {Setup} setup
   * @param {State} state
   * @param {View} view
   */
  constructor(setup, state, view) {
    this.setup = setup;
    this.state = state;
    this.view = view;
  }

  /** @param {() => void} listener Called now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Makes a change after those already asked for. `edit` sees their outcome, and may decline with `null`.
   *
   * @param {() => Change | null} edit
   * @param {(error: unknown) => void} onError
   * @returns {Promise<boolean>} Whether the change was made.
   */
  change(edit, onError = showError) {
    this.#waiting++;
    this.onBusy(true);
    const done = this.#queue
      .then(() => this.#apply(edit()))
      .catch((error) => {
        onError(error);
        return false;
      })
      .finally(() => this.onBusy(--this.#waiting > 0));
    this.#queue = done;
    return done;
  }

  /** @param {Change | null} change */
  async #apply(change) {
    if (!change) return false;
    const { entered, ...rest } = change;
    const state = { ...this.state, ...rest };
    const { line, ply } = state;
    const staysPut = positionKey(line, ply) === this.key;
    if (entered || !staysPut || line.moves !== this.state.line.moves) {
      this.view = await fetchView(line, ply, entered ?? (staysPut ? this.view.scene.entered : []));
      state.line = { ...line, ...this.view.game };
    }
    this.state = state;
    for (const listener of this.#listeners) listener();
    return true;
  }

  /** The `positionKey` of what is on the board. */
  get key() {
    return positionKey(this.state.line, this.state.ply);
  }

  get isAtEnd() {
    return this.state.ply === this.state.line.moves.length;
  }

  /** Whether a person may move on the board. In an earlier position, or a pause, they may move for either side. */
  get isPersonsTurn() {
    const { seats, paused } = this.state;
    return !this.view.scene.result && (!seats[this.view.scene.to_move] || paused || !this.isAtEnd);
  }

  /**
   * Who is to move after `ply` moves.
   *
   * @param {number} ply
   * @returns {Side}
   */
  sideAt(ply) {
    const isNext = (this.state.line.moves.length - ply) % 2 === 0;
    return isNext === (this.view.next === "white") ? "white" : "black";
  }

  /** @param {Side} side */
  playerName(side) {
    const { seats, line, mainLine } = this.state;
    const seat = seats[side];
    if (!seat) {
      const person = seats.white || seats.black ? "You" : "";
      return (mainLine?.line ?? line).record?.[side] ?? person;
    }
    const { name, hasSkill } = this.setup.engines[seat.engine];
    return hasSkill ? `${name}, level ${seat.skill}` : name;
  }
}
