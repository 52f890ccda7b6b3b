// The buttons that move through the game and change its lines, typed moves, and the keyboard's short cuts.

import { button, find, part, showMessage } from "../dom.js";
import { enter, playTyped } from "../model/actions.js";
import { deleteMoves, makeMainLine, promote, takeBack } from "../model/edits.js";
import { ROOT, branchOf, childrenOf, isInGame, lineEnd, mainLine, pathTo } from "../model/tree.js";
import { mayRepeat } from "./repeats.js";

/** @import { Change, Session } from "../model/session.js" */

/**
 * The control that each key works.
 *
 * @type {Record<string, string | undefined>}
 */
const SHORT_CUTS = {
  arrowleft: "back",
  arrowright: "forward",
  home: "first",
  end: "last",
  delete: "delete",
  e: "end",
  t: "take-back",
  u: "undo",
  h: "hint",
  a: "analyse",
  r: "review",
  n: "new-game",
  g: "show-recent",
  p: "pause",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "zoom-fit",
  "[": "previous-game",
  "]": "next-game",
};

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  !!document.querySelector("dialog[open]") ||
  (target instanceof Element && !!target.closest("textarea, input:not([type=checkbox])"));

/**
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
function onKey(session, event) {
  if (event.defaultPrevented || event.altKey) return;
  const hasModifier = event.ctrlKey || event.metaKey;
  if (hasModifier && (event.key !== "z" || event.shiftKey)) return;
  const key = hasModifier ? "u" : event.key.toLowerCase();
  const id = SHORT_CUTS[key];
  if (key === "escape") return escape();
  if (takesText(event.target)) return;
  if (key === "b") find("board", SVGSVGElement).focus();
  else if (key === "m") part("typed-move").focus();
  else if (key === "c") part("annotate").dispatchEvent(new Event("write"));
  else if (key === "arrowup" || key === "arrowdown") {
    // Where there is nothing to choose, these keys scroll the page, and in a list they choose from that.
    if (event.target instanceof HTMLSelectElement || alternatives(session).length < 2) return;
    session.change(() => toAlternative(session, key === "arrowup" ? -1 : 1));
  } else if (!id) return;
  else if (!part(id).closest("[hidden]") && (!event.repeat || mayRepeat(part(id)))) part(id).click();
  event.preventDefault();
}

/** Backs out of one thing: the message, the turn begun, or the control that has the focus. */
function escape() {
  const focused = document.activeElement;
  if (document.querySelector("dialog[open]")) return;
  if (!part("message").hidden) showMessage("");
  else if (!button("cancel").hidden) button("cancel").click();
  else if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}

/**
 * The move on the board and the others that were tried in its place.
 *
 * @param {Session} session
 */
const alternatives = ({ state, node }) => (node.id === ROOT ? [] : childrenOf(state.study, node.parent));

/**
 * @param {Session} session
 * @param {number} step
 */
function toAlternative(session, step) {
  const moves = alternatives(session);
  const next = moves.at((moves.indexOf(session.node) + step) % moves.length);
  return next ? { at: next.id } : null;
}

/**
 * The game's own move in place of the side line, or its end if it has none there.
 *
 * @param {Session} session
 */
function toGame({ state: { study, at } }) {
  const path = pathTo(study, at);
  return { at: mainLine(study).find((node, ply) => node !== path[ply])?.id ?? study.end };
}

/** @param {Session} session */
function acceptTypedMoves(session) {
  const input = find("typed-move", HTMLInputElement);
  part("move-form").onsubmit = async (event) => {
    event.preventDefault();
    const name = input.value.trim();
    // At once, or a second Enter would play the same move for the other side.
    input.value = "";
    if (name && !(await session.change(() => playTyped(session, name)))) input.value ||= name;
  };
}

/** @param {Session} session */
export function addControls(session) {
  /** @type {Record<string, () => Change | null>} */
  const actions = {
    first: () => ({ at: ROOT }),
    back: () => ({ at: session.node.parent }),
    forward: () => ({ at: childrenOf(session.state.study, session.state.at).at(0)?.id ?? session.state.at }),
    last: () => ({ at: lineEnd(session.state.study, session.state.at) }),
    "to-game": () => toGame(session),
    "take-back": () => takeBack(session),
    promote: () => promote(session),
    "make-main": () => makeMainLine(session),
    delete: () => deleteMoves(session),
    end: () => enter(session, "end"),
    cancel: () => ({ entered: [] }),
    pause: () => ({ paused: !session.state.paused, entered: [] }),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = () => session.change(action);
  button("undo").onclick = () => session.undo();
  addEventListener("keydown", (event) => onKey(session, event));
  acceptTypedMoves(session);

  session.watch(() => {
    const { study, at } = session.state;
    const branch = branchOf(study, at);
    // Not `disabled`, which would drop the focus, and a key pressed while the last step is still under way.
    const dim = (/** @type {string} */ id, /** @type {boolean} */ isIdle) =>
      button(id).classList.toggle("idle", isIdle);
    for (const id of ["first", "back", "take-back", "delete"]) dim(id, at === ROOT);
    dim("forward", childrenOf(study, at).length === 0);
    dim("last", at === lineEnd(study, at));
    dim("promote", !branch || isInGame(study, branch.parent));
    dim("make-main", !branch);
    button("to-game").hidden = !branch;
    button("undo").hidden = !session.undoLabel;
    button("undo").textContent = session.undoLabel ?? "";
  });
}
