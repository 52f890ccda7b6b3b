// What stands round the board: whose turn it is, the buttons of a turn, and the rules.

import { targetAt } from "../board/geometry.js";
import { announce, button, capitalised, html, part } from "../dom.js";
import { markOf } from "../model/score.js";

/** @import { View } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/**
 * What the player should do or know next.
 *
 * @param {Session} session
 */
function promptFor(session) {
  const { line, ply } = session.state;
  const { scene } = session.view;
  const mark = markOf(line, ply - 1, session.sideAt(ply - 1));
  if (mark && scene.entered.length === 0) {
    const { best, bestText = best } = line.review[ply - 1] ?? {};
    return `${scene.last?.text}${mark.sign} ${capitalised(mark.name)}: ${bestText} was best`;
  }
  if (scene.result) return scene.note ?? "";
  return [session.isPersonsTurn ? scene.prompt : "Thinking…", scene.note].filter(Boolean).join(" · ");
}

/** @param {View} view */
function drawAbout({ about, game }) {
  document.title = `${about.title} · Quintile`;
  part("title").replaceChildren(about.title, html("small", {}, game.variant.slice(about.name.length + 1)));
  part("credit").textContent = about.credit;
  part("rules").replaceChildren(...about.rules.map((paragraph) => html("p", {}, paragraph)));
}

/** @param {Session} session */
export function showStatus(session) {
  let variant = "";
  let key = "";
  session.watch(() => {
    const { view, state, isPersonsTurn } = session;
    const { scene } = view;
    if (view.game.variant !== variant) drawAbout(view);
    variant = view.game.variant;

    const status = scene.result ?? `${capitalised(scene.to_move)} to move`;
    part("status").textContent = status;
    part("status").classList.toggle("over", !!scene.result);
    part("prompt").textContent = promptFor(session);
    button("cancel").hidden = scene.entered.length === 0;
    const end = targetAt(scene, "end");
    button("end").hidden = !isPersonsTurn || !end;
    button("end").textContent = scene.entered.length > 0 ? "End turn" : capitalised(end?.turn?.text ?? "");
    button("pause").hidden = !!view.ending || !(state.paused || (state.seats.white && state.seats.black));
    button("pause").textContent = state.paused ? "Resume" : "Pause";

    const mover = capitalised(session.sideAt(state.ply - 1));
    if (session.key !== key) announce(scene.last ? `${mover} played ${scene.last.text}. ${status}` : status);
    else if (scene.entered.length > 0) announce(scene.prompt ?? "");
    key = session.key;
  });
}
