// The players beside the board, with what they hold.

import { heldHand } from "../board/geometry.js";
import { drawIcon } from "../board/pieces.js";
import { capitalised, html, part, redraw } from "../dom.js";
import { shownName } from "../model/study.js";

/** @import { Advice, Hand, Side } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** What an engine's advice takes from the hand, and the key of the position that it is for. */
let advised = { key: "", titles: [""] };

/**
 * A kind that must be picked is a button, and any other only a count.
 *
 * @param {Session} session
 * @param {Hand} hand
 * @param {number} index
 */
function drawHand({ view, key, isPersonsTurn }, hand, index) {
  const { side, piece, word, plural, count, choice } = hand;
  const label = `${count} ${count === 1 ? word : plural} in hand`;
  const isAdvised =
    advised.key === key && side === view.scene.to_move && advised.titles.some((title) => title.startsWith(piece.title));
  const attributes = {
    class: `hand${count > 0 ? "" : " empty"}${isAdvised ? " advised" : ""}`,
    "data-hand": index,
    "aria-label": label,
    title: label,
  };
  if (choice === null) return html("span", { ...attributes, role: "img" }, drawIcon(piece), String(count));
  const isPlayable = isPersonsTurn && side === view.scene.to_move && view.starts.includes(choice);
  const state = { "aria-disabled": String(!isPlayable), "aria-pressed": String(hand === heldHand(view.scene)) };
  const counter = count > 1 ? [html("b", {}, `×${count}`)] : [];
  return html("button", { ...attributes, ...state, "data-word": word }, drawIcon(piece), ...counter);
}

/**
 * @param {Session} session
 * @param {Side} side
 */
function drawPlayer(session, side) {
  const { scene } = session.view;
  const hands = scene.hands.flatMap((hand, index) => (hand.side === side ? drawHand(session, hand, index) : []));
  const name = shownName(session.state.study, side);
  const who = html("p", { title: name }, html("b", {}, capitalised(side)), html("bdi", {}, name));
  const player = part(`${side}-player`);
  const focused = [...player.children].findIndex((child) => child === document.activeElement);
  redraw(player, [who, ...hands]);
  const again = player.children[focused];
  if (again instanceof HTMLElement) again.focus();
  player.classList.toggle("to-move", scene.to_move === side && !scene.result && !session.node.verdict);
  player.classList.toggle("may-move", scene.to_move === side && session.isPersonsTurn);
}

/**
 * Marks the pieces in hand that a move would play.
 *
 * @param {Session} session
 * @param {Advice | undefined} advice
 */
export function adviseHand(session, advice) {
  advised = { key: session.key, titles: advice?.shown.map(([, piece]) => piece.title) ?? [] };
  drawPlayer(session, session.view.scene.to_move);
}

/** @param {Session} session */
export function showHands(session) {
  session.watch(() => {
    const { view, state, key } = session;
    if (key !== advised.key) advised = { key, titles: [] };
    const hasTrays = view.scene.hands.some((hand) => hand.choice !== null);
    document.documentElement.classList.toggle("trays", hasTrays);
    // A person who plays the engine has the tray that is nearer to them.
    document.documentElement.classList.toggle("as-black", !!state.study.seats.white && !state.study.seats.black);
    drawPlayer(session, "white");
    drawPlayer(session, "black");
  });
}
