// What stands round the board: the players with their hands, whose turn it is, and the rules.

import { targetAt } from "../board/geometry.js";
import { drawPiece } from "../board/pieces.js";
import { announce, button, capitalised, html, part, redraw, svg } from "../dom.js";
import { markOf } from "../model/score.js";

/** @import { Side, View } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/**
 * @param {Session} session
 * @param {Side} side
 */
function drawPlayer(session, side) {
  const { scene } = session.view;
  const hands = scene.hands.flatMap(({ side: owner, piece, word, count }, index) => {
    if (owner !== side) return [];
    const label = `${count} ${word}${count === 1 ? "" : "s"} in hand`;
    const icon = svg("svg", { viewBox: "-56 -56 112 112" }, drawPiece(scene.shape, piece));
    const kind = count > 0 ? "hand" : "hand empty";
    return html(
      "span",
      { class: kind, "data-hand": index, role: "img", "aria-label": label, title: label },
      icon,
      String(count),
    );
  });
  const name = session.playerName(side);
  const who = html("p", { title: name }, html("b", {}, capitalised(side)), html("bdi", {}, name));
  const player = part(`${side}-player`);
  redraw(player, [who, ...hands]);
  player.classList.toggle("to-move", scene.to_move === side && !scene.result);
}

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
    return `${line.moves[ply - 1]}${mark.sign} ${capitalised(mark.name)}: ${line.review[ply - 1]?.best} was best`;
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
  let [variant, key] = ["", ""];
  session.watch(() => {
    const { view, state, isPersonsTurn } = session;
    const { scene } = view;
    if (view.game.variant !== variant) drawAbout(view);
    variant = view.game.variant;
    drawPlayer(session, "white");
    drawPlayer(session, "black");

    const status = scene.result ?? `${capitalised(scene.to_move)} to move`;
    part("status").textContent = status;
    part("status").classList.toggle("over", !!scene.result);
    part("prompt").textContent = promptFor(session);
    button("cancel").hidden = scene.entered.length === 0;
    button("end").hidden = !isPersonsTurn || !targetAt(scene, "end");
    button("end").textContent = scene.entered.length > 0 ? "End turn" : "Pass";
    button("pause").hidden = !!view.ending || !(state.paused || (state.seats.white && state.seats.black));
    button("pause").textContent = state.paused ? "Resume" : "Pause";

    const mover = capitalised(session.sideAt(state.ply - 1));
    if (session.key !== key) announce(scene.last ? `${mover} played ${scene.last.name}. ${status}` : status);
    else if (scene.entered.length > 0) announce(scene.prompt ?? "");
    key = session.key;
  });
}
