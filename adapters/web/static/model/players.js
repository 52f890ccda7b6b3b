// Lets the engines that have a seat make their moves. They play the game itself, and never in a side line.

import { button, capitalised } from "../dom.js";
import { advance } from "./actions.js";
import { ServerGone } from "./api.js";
import { timeLeft } from "./clock.js";
import { Engine, FULL_SKILL } from "./engine.js";
import { SIDES, resultOf } from "./study.js";
import { gameTo } from "./tree.js";

/** @import { Seat, Setup, Side } from "../types.js" */
/** @import { Session } from "./session.js" */

/** An instant reply would hide the move before it. */
const LEAST_PAUSE_MS = 300;
/** What an engine is not told of its time, for its move's way to the page. */
const OVERHEAD_MS = 200;

/**
 * @param {Setup} setup
 * @param {number} level Unless the command line gives one.
 * @returns {Seat}
 */
export function usualSeat({ engines: [{ name, hasSkill }], skill }, level = 8) {
  return { engine: name, skill: hasSkill ? Math.min(skill ?? level, FULL_SKILL) : null, movetime: 500 };
}

/**
 * What an engine should be thinking about; empty if none should be.
 *
 * @param {Session} session
 */
function taskOf(session) {
  const { seats, clock } = session.state.study;
  const seat = seats[session.sideAt(session.length)];
  return seat && session.isRunning ? JSON.stringify([seat, clock]) + session.endKey : "";
}

/** @param {Session} session */
function clockFor(session) {
  const { clock } = session.state.study;
  const told = (/** @type {Side} */ side) => Math.max(1, Math.round(timeLeft(session, side) - OVERHEAD_MS));
  return clock ? { white: told("white"), black: told("black"), increment: clock.increment } : undefined;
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
    const { study } = session.state;
    const least = Math.min(LEAST_PAUSE_MS, study.clock ? timeLeft(session, side) / 100 : movetime);
    const pause = new Promise((resolve) => setTimeout(resolve, least));
    const limits = { skill: skill ?? FULL_SKILL, movetime, lines: 1, clock: clockFor(session) };
    const answer = await engines[side].search(engine, gameTo(study, study.end), limits);
    if (!answer) return;
    await pause;
    const addMove = () => (taskOf(session) === task ? advance(session, answer.turn) : null);
    await session.update(addMove, (error) => fail(side, error));
  }

  /**
   * @param {Side} side
   * @param {unknown} error
   */
  function fail(side, error) {
    const sentence = (/** @type {string} */ cause) => `${capitalised(side)} could not move: ${cause}`;
    session.report(error, sentence, [
      { label: "Try again", act: () => session.change(() => ({ paused: false })) },
      { label: "Change the players", act: () => button("new-game").dispatchEvent(new Event("go-on")) },
    ]);
    // Without a server the game only waits. A page that is being reloaded loses its server too.
    if (!(error instanceof ServerGone)) session.update(() => ({ paused: true }));
  }

  session.watch(() => {
    const task = taskOf(session);
    const { study } = session.state;
    const side = session.sideAt(session.length);
    const seat = study.seats[side];
    for (const other of SIDES) {
      if (!study.seats[other] || resultOf(study)) engines[other].close();
      else if (task !== current) engines[other].stop();
    }
    if (task && task !== current && seat) think(task, side, seat).catch((error) => fail(side, error));
    current = task;
  });
}
