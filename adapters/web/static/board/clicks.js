// What a click or a drop on the board means, however it is made. One that is refused gets the rule that it breaks.

import { capitalised } from "../dom.js";
import { enter } from "../model/actions.js";
import { fetchRefusal } from "../model/api.js";
import { gameTo } from "../model/tree.js";
import { showNotice } from "../panels/status.js";
import { cellAt, heldCell, heldHand, sameClick, targetAt } from "./geometry.js";

/** @import { Click, Hand, Scene, Spot } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/**
 * Says why no turn begins with these clicks. It changes nothing, but takes its place among the changes.
 *
 * @param {Session} session
 * @param {Click[]} clicks
 * @param {string} otherwise What to say if the game has no rule to give.
 */
async function refuse(session, clicks, otherwise = "") {
  const { view, state, isPersonsTurn } = session;
  let rule = view.scene.result ? "the game is over" : `${capitalised(view.scene.to_move)} is still thinking`;
  if (isPersonsTurn) rule = (await fetchRefusal(gameTo(state.study, state.at), clicks)) ?? otherwise;
  // A cell's name keeps its letter case.
  showNotice(/^[a-z]+\d/.test(rule) ? rule : capitalised(rule));
  return null;
}

/**
 * The clicks that a player means by a cell that is no target. With one piece in hand, another is a change of mind.
 *
 * @param {Scene} scene
 * @param {Spot} spot
 */
function meantBy(scene, spot) {
  const hasOnlyPicked =
    scene.entered.length === 1 && scene.choices.length === 0 && (heldCell(scene) || heldHand(scene));
  return hasOnlyPicked && cellAt(scene, spot)?.piece?.owner === scene.to_move ? [spot] : [...scene.entered, spot];
}

/**
 * Clicks a cell. If a piece is held and the click is on another of the player's, that one is picked up instead. So is
 * another cell while the choices for one are open.
 *
 * @param {Session} session
 * @param {Spot | null} spot `null` is a click beside the cells.
 */
export function clickCell(session, spot) {
  /** @type {Click[] | null} */
  let refused = null;
  let picksAnother = false;
  session.change(() => {
    const { scene } = session.view;
    if (spot && !(session.isPersonsTurn && targetAt(scene, spot)) && !sameClick(scene.entered.at(-1), spot)) {
      refused = meantBy(scene, spot);
      const isOwn = cellAt(scene, spot)?.piece?.owner === scene.to_move;
      picksAnother = scene.entered.length > 0 && (isOwn || scene.choices.length > 0);
      // A miss does not undo the turning of a piece.
      if (scene.choices.length > 0 && !Array.isArray(scene.entered.at(-1))) return null;
    }
    return enter(session, spot);
  });
  session.change(() => {
    const target = spot && picksAnother && targetAt(session.view.scene, spot);
    if (target && !target.turn) return enter(session, spot);
    return refused && refuse(session, refused);
  });
}

/**
 * Picks a piece from the hand, in place of any that is held. The one that is held is put back.
 *
 * @param {Session} session
 * @param {Hand} hand
 */
export function clickHand(session, { side, choice }) {
  if (choice === null) return;
  session.change(() => {
    const { scene, starts } = session.view;
    if (side !== scene.to_move) return refuse(session, [], `it is ${capitalised(scene.to_move)}'s turn`);
    if (!session.isPersonsTurn || !starts.includes(choice)) return refuse(session, [choice]);
    return { entered: scene.entered.includes(choice) ? [] : [choice] };
  });
}

/**
 * Picks up the piece on a cell, if the click on it only put down another.
 *
 * @param {Session} session
 * @param {Spot} spot
 */
export function takeUp(session, spot) {
  session.change(() => {
    const { scene } = session.view;
    return scene.entered.length === 0 && targetAt(scene, spot)?.turn === null ? enter(session, spot) : null;
  });
}

/**
 * Takes back the click that picked up this piece, if it was the last.
 *
 * @param {Session} session
 * @param {Click | null | undefined} click
 */
export function putBack(session, click) {
  session.change(() => (sameClick(session.view.scene.entered.at(-1), click) ? enter(session, null) : null));
}

/**
 * Ends a drag on a cell. A piece that may not go there is put back.
 *
 * @param {Session} session
 * @param {Spot | Hand} source
 * @param {Spot} spot
 */
export function dropOn(session, source, spot) {
  const pick = Array.isArray(source) ? source : source.choice;
  /** @type {Click[] | null} */
  let refused = null;
  session.change(() => {
    const { scene } = session.view;
    const target = targetAt(scene, spot);
    // What needs no picking, such as a counter, must be what the click would put down.
    const isCarried = Array.isArray(source)
      ? sameClick(scene.entered.at(-1), source)
      : !heldCell(scene) && target?.preview.some(([, piece]) => piece.title === source.piece.title);
    if (target && isCarried) return enter(session, spot);
    refused = [...scene.entered, spot];
    return sameClick(scene.entered.at(-1), pick) ? enter(session, null) : null;
  });
  session.change(() => refused && refuse(session, refused, "that cannot go there"));
}
