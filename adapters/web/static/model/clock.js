// Time controls. Each move holds its player's time left, so taking a move back turns the clock back too.

import { lossFor } from "./study.js";
import { annotated, pathTo } from "./tree.js";

/** @import { Side } from "../types.js" */
/** @import { Change, Session } from "./session.js" */

/** How often a running clock asks whether the server is still there, and is stored. */
const BEAT_MS = 500;

export class Stopwatch {
  #before = 0;
  /** @type {number | null} */
  #since = null;

  get runs() {
    return this.#since !== null;
  }

  get ms() {
    return this.#before + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /** @param {number} ms */
  set(ms) {
    this.#before = ms;
    this.#since &&= performance.now();
  }

  start() {
    this.#since ??= performance.now();
  }

  /** @param {number} moment It may lie in the past. */
  stop(moment = performance.now()) {
    this.#before += Math.max(0, moment - (this.#since ?? moment));
    this.#since = null;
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

/**
 * Nobody can move without the server, so a flag falls only if that answers after the time has run out.
 *
 * @param {Session} session
 */
export function watchFlags(session) {
  const left = () => timeLeft(session, session.sideAt(session.length));
  let timer = 0;
  let isChecking = false;

  async function check() {
    if (isChecking || !session.stopwatch.runs) return;
    isChecking = true;
    const hasRunOut = left() === 0;
    if ((await session.checkServer()) && hasRunOut) await session.update(() => flagFall(session));
    session.keepTime();
    isChecking = false;
    wind();
  }

  function wind() {
    clearTimeout(timer);
    if (session.stopwatch.runs) timer = setTimeout(check, Math.ceil(left()));
  }

  session.watch(wind);
  setInterval(check, BEAT_MS);
  addEventListener("pagehide", () => session.keepTime());
}
