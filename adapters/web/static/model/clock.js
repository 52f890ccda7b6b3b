// Time controls. Each move holds its player's time left, so taking a move back turns the clock back too.

import { lossFor } from "./study.js";
import { annotated, pathTo } from "./tree.js";

/** @import { Side } from "../types.js" */
/** @import { Change, Session } from "./session.js" */

export class Stopwatch {
  #before = 0;
  /** @type {number | null} */
  #since = null;

  get ms() {
    return this.#before + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /** @param {number} ms */
  set(ms) {
    this.#before = ms;
    this.#since &&= performance.now();
  }

  /** @param {boolean} runs */
  run(runs) {
    this.#before = this.ms;
    this.#since = runs ? performance.now() : null;
  }
}

/**
 * What a side's clock showed after a move; `undefined` in a game without clocks.
 *
 * @param {Session} session
 * @param {Side} side
 * @param {number} id
 */
export function timeAfter(session, side, id) {
  const { study } = session.state;
  const own = pathTo(study, id).filter((node, ply) => node.clock !== undefined && session.sideAt(ply) === side);
  return own.at(-1)?.clock ?? study.clock?.base;
}

/**
 * @param {Session} session
 * @param {Side} side
 */
export function timeLeft(session, side) {
  const used = session.sideAt(session.length) === side ? session.stopwatch.ms : 0;
  return Math.max(0, (timeAfter(session, side, session.state.study.end) ?? Infinity) - used);
}

/**
 * Ends the game if the side to move has no time left.
 *
 * @param {Session} session
 * @returns {Change | null}
 */
export function flagFall(session) {
  const { study } = session.state;
  const side = session.sideAt(session.length);
  if (!study.clock || !session.isRunning || timeLeft(session, side) > 0) return null;
  const fields = { verdict: { result: lossFor(side), tags: [/** @type {const} */ (["Termination", "time forfeit"])] } };
  return { study: annotated(study, study.end, fields), entered: [] };
}

/** @param {Session} session */
export function watchFlags(session) {
  let timer = 0;
  function wind() {
    clearTimeout(timer);
    if (!session.state.study.clock || !session.isRunning) return;
    const left = timeLeft(session, session.sideAt(session.length));
    // A timer may ring a moment early.
    timer = setTimeout(() => session.update(() => flagFall(session)).then(wind), Math.ceil(left));
  }
  session.watch(wind);
}
