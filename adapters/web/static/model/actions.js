// Making moves on the board. Each function describes a change, for `Session.change` to make.

import { targetAt } from "../board/geometry.js";
import { fetchView } from "./api.js";
import { flagFall, timeLeft } from "./clock.js";
import { puzzlePlies } from "./study.js";
import { annotated, endingAt, follow, gameTo } from "./tree.js";

/** @import { Click, Move } from "../types.js" */
/** @import { Change, Session } from "./session.js" */

/**
 * A move's clicks are worth keeping only where they tell which of several like pieces was moved.
 *
 * @param {Session} session
 * @param {Move} move
 * @returns {Move}
 */
const kept = ({ view }, { name, text, clicks }) => ({
  name,
  text,
  clicks: view.scene.layout === "loose" ? clicks : undefined,
});

/**
 * The game's next move, unless it comes too late.
 *
 * @param {Session} session
 * @param {Move} move
 * @returns {Change}
 */
export function advance(session, move) {
  const { study, at } = session.state;
  const [longer, id] = follow(study, study.end, kept(session, move));
  const left = timeLeft(session, session.sideAt(session.length));
  const clock = study.clock ? Math.round(left + study.clock.increment) : undefined;
  const next = endingAt(annotated(longer, id, { clock, verdict: undefined }), id);
  return flagFall(session) ?? { study: next, at: at === study.end ? id : at };
}

/**
 * A person's move in the position shown. Unless the game's next move is due there, a new move begins a side line.
 * In a puzzle, the latest attempt is always the game.
 *
 * @param {Session} session
 * @param {Move} move
 * @returns {Change | null}
 */
export function play(session, move) {
  const { study, at, paused } = session.state;
  if (!session.isPersonsTurn) return null;
  // Making one's own move ends a pause; making the engine's does not.
  if (session.isAtPlay)
    return { paused: paused && !!study.seats[session.view.scene.to_move], ...advance(session, move) };
  const [next, id] = follow(study, at, kept(session, move));
  return { study: puzzlePlies(study) > 0 ? endingAt(next, id) : next, at: id };
}

/**
 * A move in any spelling that the rules read.
 *
 * @param {Session} session
 * @param {string} typed
 */
export async function playTyped(session, typed) {
  if (!session.isPersonsTurn)
    throw new Error(session.view.scene.result ? "the game is over" : "it was the engine's turn");
  const game = gameTo(session.state.study, session.state.at);
  const { last } = (await fetchView({ ...game, moves: [...game.moves, typed], typed: true }, [])).scene;
  return last && play(session, last);
}

/**
 * A click on a cell, a choice or the button. Partway through a turn, one that leads nowhere undoes the last click.
 *
 * @param {Session} session
 * @param {Click | null} click `null` is a click beside the cells.
 * @returns {Change | null}
 */
export function enter(session, click) {
  if (!session.isPersonsTurn) return null;
  const { scene } = session.view;
  const target = click === null ? undefined : targetAt(scene, click);
  if (target?.turn) return play(session, target.turn);
  if (target) return { entered: [...scene.entered, target.click] };
  return scene.entered.length > 0 && click !== "end" ? { entered: scene.entered.slice(0, -1) } : null;
}
