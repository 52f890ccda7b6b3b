// The players' clocks: the time left while a game goes on, and afterwards the time at the move on the board.

import { part } from "../dom.js";
import { timeAfter, timeLeft } from "../model/clock.js";
import { SIDES, resultOf } from "../model/study.js";

/** @import { Side } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** Below this a clock shows tenths, and is marked. */
const LOW_MS = 10_000;
const TICK_MS = 100;

/** @param {number} ms */
function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const twoDigits = (/** @type {number} */ value) => String(value % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${start}:${twoDigits(seconds)}${ms < LOW_MS ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

/**
 * @param {Session} session
 * @param {Side} side
 */
function shownTime(session, side) {
  const { study, at } = session.state;
  if (study.clock && !resultOf(study)) return timeLeft(session, side);
  const hasFlagged = session.node.verdict?.tags.some(([, value]) => value === "time forfeit");
  const time = timeAfter(session, side, at);
  return time !== undefined && hasFlagged && session.view.scene.to_move === side ? 0 : time;
}

/** @param {Session} session */
export function showClocks(session) {
  let timer = 0;
  function draw() {
    clearTimeout(timer);
    const { study } = session.state;
    const hasClocks = !!study.clock || study.nodes.some((node) => node.clock !== undefined);
    part("clocks").hidden = !hasClocks;
    const ticks = !!study.clock && session.isRunning;
    for (const side of hasClocks ? SIDES : []) {
      const clock = part(`${side}-clock`);
      const ms = shownTime(session, side);
      const text = ms === undefined ? "–" : timeText(ms);
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("low", ms !== undefined && ms < LOW_MS);
      clock.classList.toggle("running", ticks && session.sideAt(session.length) === side);
    }
    if (ticks) timer = setTimeout(draw, TICK_MS);
  }
  session.watch(draw);
}
