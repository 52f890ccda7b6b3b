// The page's state. A change takes effect only once the server has accepted it, so a refused one loses nothing.

import { capitalised, causeOf, showMessage, showWarning } from "../dom.js";
import { ServerGone, fetchSetup, fetchView } from "./api.js";
import { Stopwatch } from "./clock.js";
import { resultOf } from "./study.js";
import { gameTo, hasNode, nodeOf, pathTo, positionKey } from "./tree.js";

/** @import { Click, Offer, Setup, Side, State, View } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */
/** @typedef {{label: string, edit: () => Change}} Undo */
/** @typedef {Partial<State> & {entered?: Click[], undo?: Undo}} Change */
/** @typedef {() => Change | null | Promise<Change | null>} Edit */

const MOST_UNDOS = 100;
const RECONNECT_MS = 500;
/** A server that was suspended, or lies behind a broken tunnel, refuses nothing but never answers. */
const PATIENCE_MS = 5000;

export class Session {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {Undo[]} */
  #undos = [];
  /** @type {(isBusy: boolean) => void} */
  onBusy = () => {};
  /** Whether the server answers. Engines and clocks wait while it does not. */
  isOnline = true;
  /** The last moment at which the server is known to have run. */
  #heardAt = 0;
  /** Whether the page is about to answer the move on the board, as in a puzzle. */
  awaitsReply = () => false;
  /** The time that the side to move has used for this move. */
  stopwatch = new Stopwatch();
  /** The `positionKey` of what is on the board, and that of the game's end. */
  key = "";
  endKey = "";
  /** How many moves led to what is on the board, and how many the game has. */
  ply = 0;
  length = 0;

  /**
   * @param {Setup} setup
   * @param {Shelf} shelf
   * @param {State} state
   * @param {View} view
   */
  constructor(setup, shelf, state, view) {
    this.setup = setup;
    this.shelf = shelf;
    this.state = state;
    this.view = view;
  }

  /**
   * @param {Setup} setup
   * @param {Shelf} shelf
   * @param {State} state
   */
  static async open(setup, shelf, state) {
    const session = new Session(setup, shelf, state, await fetchView(gameTo(state.study, state.study.end), []));
    await session.#apply({}, true);
    return session;
  }

  /** @param {() => void} listener Called now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Makes a change that the user asked for. The last message is about something earlier, so it goes.
   *
   * @param {Edit} edit
   * @param {(error: unknown) => void} [onError]
   */
  change(edit, onError) {
    const clearing = async () => {
      const change = await edit();
      if (change) showMessage("");
      return change;
    };
    return this.update(clearing, onError, true);
  }

  /**
   * Makes a change after those already asked for. `edit` sees their outcome, and may decline with `null`.
   *
   * @param {Edit} edit
   * @param {(error: unknown) => void} onError
   * @param {boolean} isAsked Whether it is the user's doing.
   * @returns {Promise<boolean>} Whether the change was made.
   */
  update(edit, onError = (error) => this.report(error), isAsked = false) {
    this.#waiting++;
    this.onBusy(true);
    const done = this.#queue
      .then(edit)
      .then((change) => this.#apply(change, isAsked))
      .catch((error) => {
        onError(error);
        return false;
      })
      .finally(() => this.onBusy(--this.#waiting > 0));
    this.#queue = done;
    return done;
  }

  /**
   * @param {Change | null} change
   * @param {boolean} isAsked
   */
  async #apply(change, isAsked) {
    if (!change) return false;
    const { entered, undo, ...rest } = change;
    const state = { ...this.state, ...rest };
    const { study } = state;
    if (!hasNode(study, state.at)) state.at = study.end;
    const endKey = positionKey(study, study.end);
    const isNewTurn = endKey !== this.endKey || state.slot !== this.state.slot;
    const endView = isNewTurn ? await fetchView(gameTo(study, study.end), []) : null;
    if (endView && endView.ending?.text !== study.ending?.text) state.study = { ...study, ending: endView.ending };
    // A flag or an engine has ended the game, perhaps while an earlier move was shown.
    if (!isAsked && resultOf(state.study) && !resultOf(this.state.study)) state.at = study.end;
    const key = positionKey(study, state.at);
    if (endView && key === endKey) this.view = endView;
    else if (entered || key !== this.key) this.view = await fetchView(gameTo(study, state.at), entered ?? []);

    if (state.slot !== this.state.slot) this.keepTime();
    this.state = state;
    this.key = key;
    this.endKey = endKey;
    this.ply = pathTo(study, state.at).length;
    this.length = pathTo(study, study.end).length;
    if (undo) this.#undos = [...this.#undos.slice(1 - MOST_UNDOS), undo];
    this.shelf.keep(state.slot, state.study, isAsked);
    // While this tab's clock stood, another's may have run.
    if (isNewTurn || !this.stopwatch.runs) this.stopwatch.set(this.shelf.timeUsed(state.slot));
    this.#notify();
    return true;
  }

  #notify() {
    if (this.state.study.clock && this.isRunning) this.stopwatch.start();
    else this.stopwatch.stop();
    this.keepTime();
    for (const listener of this.#listeners) listener();
  }

  /** Stores the time that this move has taken so far, so that leaving the game gives none of it back. */
  keepTime() {
    this.shelf.keepTimeUsed(this.state.slot, Math.round(this.stopwatch.ms));
  }

  /** What `undo` would do, if anything. */
  get undoLabel() {
    return this.#undos.at(-1)?.label;
  }

  undo() {
    /** @type {Undo | undefined} */
    let last;
    const onError = (/** @type {unknown} */ error) => {
      if (last) this.#undos.push(last);
      this.report(error);
    };
    return this.change(() => (last = this.#undos.pop())?.edit() ?? null, onError);
  }

  /**
   * Tells the user of a failure.
   *
   * @param {unknown} error
   * @param {(cause: string) => string} sentence
   * @param {Offer[]} offers
   */
  report(error, sentence = capitalised, offers = []) {
    if (error instanceof ServerGone) this.#awaitServer(error.message);
    else showMessage(sentence(causeOf(error)), offers);
  }

  /** @param {string} warning */
  async #awaitServer(warning) {
    if (!this.isOnline) return;
    this.isOnline = false;
    this.stopwatch.stop(this.#heardAt);
    showWarning("server", warning);
    this.#notify();
    do await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    while (!(await this.refreshSetup()));
    this.isOnline = true;
    showWarning("server", "");
    this.#notify();
  }

  /** The server may have been started again, with other engines. Gives whether it answers. */
  async refreshSetup() {
    const askedAt = performance.now();
    const setup = await fetchSetup(AbortSignal.timeout(PATIENCE_MS)).catch(() => null);
    if (setup) this.#heardAt = Math.max(this.#heardAt, askedAt);
    if (setup && JSON.stringify(setup) !== JSON.stringify(this.setup)) {
      this.setup = setup;
      this.#notify();
    }
    return !!setup;
  }

  /** Gives whether the server answers. If it does not, the game waits for it. */
  async checkServer() {
    const answers = await this.refreshSetup();
    if (!answers) this.report(new ServerGone());
    return answers;
  }

  /** The move that led to what is on the board. */
  get node() {
    return nodeOf(this.state.study, this.state.at);
  }

  /** Whether engines should think and clocks run. */
  get isRunning() {
    return !resultOf(this.state.study) && !this.state.paused && this.isOnline;
  }

  /** Whether the board shows the position in which the game's next move is due. */
  get isAtPlay() {
    const { study, at } = this.state;
    return at === study.end && !resultOf(study);
  }

  /** Whether a person may move on the board. Anywhere else than at play, or in a pause, they move for either side. */
  get isPersonsTurn() {
    const { scene } = this.view;
    if (scene.result || this.awaitsReply()) return false;
    return !this.state.study.seats[scene.to_move] || this.state.paused || !this.isAtPlay;
  }

  /** The name of the engine for analysis, hints and reviews. */
  get analyst() {
    const { engines } = this.setup;
    return (engines.find(({ name }) => name === this.state.analysis.engine) ?? engines[0]).name;
  }

  /**
   * Who is to move after `ply` moves.
   *
   * @param {number} ply
   * @returns {Side}
   */
  sideAt(ply) {
    return ((this.ply - ply) % 2 === 0) === (this.view.scene.to_move === "white") ? "white" : "black";
  }

  /**
   * The number, as in PGN, of the move that is made after `ply` others.
   *
   * @param {number} ply
   */
  numberAt(ply) {
    return Math.floor((ply + (this.sideAt(0) === "black" ? 1 : 0)) / 2) + 1;
  }
}
