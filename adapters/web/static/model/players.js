// Lets the engines that have a seat make their moves.

import { capitalised, causeOf, showMessage } from "../dom.js";
import { extended } from "./actions.js";
import { gameOf } from "./api.js";
import { Engine } from "./engine.js";
import { positionKey } from "./session.js";

/** @import { Seat, Side } from "../types.js" */
/** @import { Session } from "./session.js" */

/** An instant reply would hide the move before it. */
const LEAST_PAUSE_MS = 300;

/**
 * What an engine should be thinking about; empty if none should be.
 *
 * @param {Session} session
 */
function taskOf({ state, view }) {
  const seat = state.seats[view.next];
  return seat && !view.ending && !state.paused ? JSON.stringify(seat) + positionKey(state.line) : "";
}

/** @param {Session} session */
export function seatPlayers(session) {
  const engines = { white: new Engine(), black: new Engine() };
  let current = "";

  /**
   * @param {string} task
   * @param {Side} side
   * @param {Seat} seat
   */
  async function think(task, side, { engine, skill, movetime }) {
    const pause = new Promise((resolve) => setTimeout(resolve, Math.min(LEAST_PAUSE_MS, movetime)));
    const answer = await engines[side].search(engine, gameOf(session.state.line), { skill, movetime, lines: 1 });
    if (!answer) return;
    await pause;
    const addMove = () => {
      const { line, ply } = session.state;
      if (taskOf(session) !== task) return null;
      return { line: extended(line, answer.turn), ply: session.isAtEnd ? ply + 1 : ply };
    };
    await session.change(addMove, (error) => fail(side, error));
  }

  /**
   * @param {Side} side
   * @param {unknown} error
   */
  function fail(side, error) {
    showMessage(`${capitalised(side)} could not move: ${causeOf(error)}\nResume tries again.`);
    session.change(() => ({ paused: true }));
  }

  session.watch(() => {
    const task = taskOf(session);
    const { seats } = session.state;
    const side = session.view.next;
    for (const other of /** @type {const} */ (["white", "black"])) {
      if (!seats[other] || session.view.ending) engines[other].close();
      else if (task !== current) engines[other].stop();
    }
    if (task && task !== current && seats[side]) think(task, side, seats[side]).catch((error) => fail(side, error));
    current = task;
  });
}
