// Changes to the shape of a game, and to which game is on the board. Each comes with the way to undo it.

import { counted } from "../dom.js";
import { isBlank, puzzlePlies, resultOf } from "./study.js";
import { ROOT, branchOf, endingAt, isInGame, lineEnd, nodeOf, pathTo } from "./tree.js";
import { pruned, putFirst, restored, subtree } from "./tree.js";

/** @import { Study } from "../types.js" */
/** @import { Change, Session } from "./session.js" */
/** @import { Slot } from "./shelf.js" */

/**
 * @param {Session} session
 * @param {Study} study
 * @param {number} at
 * @param {string} label
 * @returns {Change}
 */
function reshaped(session, study, at, label) {
  const before = session.state;
  const movesEnd = study.end !== before.study.end;
  // An engine would at once play again what was just taken away.
  const waits = movesEnd && !!study.seats[session.sideAt(pathTo(study, study.end).length)];
  const edit = () => ({
    slot: before.slot,
    study: restored(before.slot.study, before.study, movesEnd),
    at: before.at,
    paused: movesEnd ? before.paused : session.state.paused,
  });
  return { study, at, paused: before.paused || waits, undo: { label, edit } };
}

/**
 * Takes back the move on the board, and a person's own move with the reply to it. The moves stay, as a side line.
 * In a side line, or a game whose result is on record, there is nothing to change, so it only steps back.
 *
 * @param {Session} session
 * @returns {Change | null}
 */
export function takeBack(session) {
  const { study, at } = session.state;
  const { ply } = session;
  if (at === ROOT) return null;
  let { parent } = session.node;
  if (!isInGame(study, at) || nodeOf(study, study.end).verdict) return { at: parent };
  const isReply = (/** @type {number} */ ply) =>
    study.seats[session.sideAt(ply)] || (puzzlePlies(study) > 0 && ply % 2 === 1);
  if (ply > 1 && isReply(ply - 1) && !isReply(ply)) parent = nodeOf(study, parent).parent;
  return reshaped(session, endingAt(study, parent), parent, "Undo the take-back");
}

/**
 * Lets a nested side line change places with the side line that it branches from.
 *
 * @param {Session} session
 * @returns {Change | null}
 */
export function promote(session) {
  const { study, at } = session.state;
  const branch = branchOf(study, at);
  if (!branch || isInGame(study, branch.parent)) return null;
  return reshaped(session, putFirst(study, [branch]), at, "Undo the promotion");
}

/**
 * @param {Session} session
 * @returns {Change | null}
 */
export function makeMainLine(session) {
  const { study, at } = session.state;
  if (isInGame(study, at)) return null;
  return reshaped(session, endingAt(study, lineEnd(study, at)), at, "Undo the change of main line");
}

/**
 * Deletes the move on the board and all that follow it.
 *
 * @param {Session} session
 * @returns {Change | null}
 */
export function deleteMoves(session) {
  const { study, at } = session.state;
  if (at === ROOT) return null;
  const label = `Undo deleting ${counted(subtree(study, at).length, "move")}`;
  return reshaped(session, pruned(study, at), session.node.parent, label);
}

/**
 * Whether a game that is opened again should wait for Resume, since it would go on without the user.
 *
 * @param {Study} study
 */
export const runsByItself = (study) => !resultOf(study) && !!(study.clock || (study.seats.white && study.seats.black));

/**
 * Puts another game on the board. The one that was there stays on the shelf.
 *
 * @param {Session} session
 * @param {Slot} slot
 * @param {{at?: number, paused?: boolean}} place
 * @returns {Change}
 */
export function switchTo({ state }, slot, { at = slot.study.end, paused = runsByItself(slot.study) } = {}) {
  const edit = () => {
    const { study } = state.slot;
    return { slot: state.slot, study, at: state.at, paused: state.paused || runsByItself(study), entered: [] };
  };
  const undo = isBlank(state.study) || slot === state.slot ? undefined : { label: "Undo the change of game", edit };
  return { slot, study: slot.study, at, paused, entered: [], undo };
}
