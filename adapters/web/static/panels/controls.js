// The buttons that move through the game, typed moves, and the keyboard's short cuts.

import { button, find, part, showMessage } from "../dom.js";
import { enter, goTo, play, takeBack } from "../model/actions.js";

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
  e: "end",
  t: "take-back",
  h: "hint",
  a: "analyse",
  r: "review",
  n: "new-game",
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
  target instanceof Element && !!target.closest("dialog, textarea, select, input:not([type=checkbox])");

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const id = SHORT_CUTS[key];
  if (key === "escape") return escape();
  if (takesText(event.target)) return;
  if (key === "b") find("board", SVGSVGElement).focus();
  else if (key === "m") part("typed-move").focus();
  else if (!id) return;
  else if (!part(id).closest("[hidden]")) part(id).click();
  event.preventDefault();
}

/** Backs out of one thing: the message, the turn begun, or the control that has the focus. */
function escape() {
  const focused = document.activeElement;
  if (focused?.closest("dialog")) return;
  if (!part("message").hidden) showMessage("");
  else if (!button("cancel").hidden) button("cancel").click();
  else if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}

/** @param {Session} session */
function acceptTypedMoves(session) {
  const input = find("typed-move", HTMLInputElement);
  part("move-form").onsubmit = async (event) => {
    event.preventDefault();
    const name = input.value.trim();
    if (!name) return;
    const isPlayed = await session.change(() => {
      if (!session.isPersonsTurn)
        throw new Error(session.view.scene.result ? "the game is over" : "it is the engine's turn");
      return play(session, { name, clicks: [] });
    });
    if (!isPlayed) return;
    input.value = "";
    showMessage("");
  };
}

/** @param {Session} session */
export function addControls(session) {
  /** @type {Record<string, () => Change | null>} */
  const actions = {
    first: () => goTo(session.state, 0),
    back: () => goTo(session.state, session.state.ply - 1),
    forward: () => goTo(session.state, session.state.ply + 1),
    last: () => goTo(session.state, Infinity),
    "take-back": () => takeBack(session),
    "main-line": () => session.state.mainLine && { ...session.state.mainLine, mainLine: null },
    end: () => enter(session, "end"),
    cancel: () => ({ entered: [] }),
    pause: () => {
      showMessage("");
      return { paused: !session.state.paused, entered: [] };
    },
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = () => session.change(action);
  addEventListener("keydown", onKey);
  acceptTypedMoves(session);

  session.watch(() => {
    const { ply, line, mainLine } = session.state;
    // Not `disabled`, which would drop the focus, and a key pressed while the last step is still under way.
    const dim = (/** @type {string} */ id, /** @type {boolean} */ isIdle) =>
      button(id).classList.toggle("idle", isIdle);
    for (const id of ["first", "back"]) dim(id, ply === 0);
    for (const id of ["forward", "last"]) dim(id, session.isAtEnd);
    dim("take-back", line.moves.length === 0);
    button("main-line").hidden = !mainLine;
  });
}
