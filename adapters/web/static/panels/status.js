// What stands round the board: whose turn it is, what to do next, and the buttons of a turn.

import { targetAt } from "../board/geometry.js";
import { announce, button, capitalised, part } from "../dom.js";
import { runsByItself } from "../model/edits.js";
import { markOf } from "../model/score.js";
import { resultOf } from "../model/study.js";
import { isInGame } from "../model/tree.js";

/** @import { View } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/**
 * What the player should do or know next.
 *
 * @param {Session} session
 */
function promptFor(session) {
  const { study, at } = session.state;
  const { scene } = session.view;
  const { best } = session.node;
  const mark = markOf(session.node);
  if (mark && best && scene.entered.length === 0)
    return `${scene.last?.text}${mark.sign} ${mark.title}: ${best} was best`;
  if (scene.result) return scene.note ?? "";
  if (at === study.end && resultOf(study) && scene.entered.length === 0) return "A move from here begins a side line";
  const wait = session.isOnline ? "Thinking…" : "Waiting for quintile-web";
  return [session.isPersonsTurn ? scene.prompt : wait, scene.note].filter(Boolean).join(" · ");
}

/**
 * @param {Session} session
 * @param {boolean} isPaused
 */
function statusOf({ view: { scene }, state: { study, at } }, isPaused) {
  const result = (at === study.end ? resultOf(study)?.text : null) ?? scene.result;
  const words = [isPaused && "Paused", !isInGame(study, at) && "Side line"];
  return {
    isOver: !!result,
    text: [...words, result ?? `${capitalised(scene.to_move)} to move`].filter(Boolean).join(" · "),
  };
}

/**
 * Says why a click did nothing, in place of the prompt, until the board changes.
 *
 * @param {string} text
 */
export function showNotice(text) {
  part("notice").textContent = text;
}

/** @param {Session} session */
export function showStatus(session) {
  /** @type {View | undefined} */
  let shown;
  let wasPersonsTurn = false;
  let key = "";
  let said = "";
  session.watch(() => {
    const { view, state, isPersonsTurn } = session;
    const { scene } = view;
    if (view !== shown || (isPersonsTurn && !wasPersonsTurn)) showNotice("");
    shown = view;
    wasPersonsTurn = isPersonsTurn;

    const { seats, clock } = state.study;
    const goesOn = !resultOf(state.study);
    const isPaused = goesOn && state.paused && !!(clock || seats.white || seats.black);
    const { text: status, isOver } = statusOf(session, isPaused);
    part("status").textContent = status;
    part("status").classList.toggle("over", isOver);
    part("remark").textContent = scene.last?.remark ?? "";
    part("prompt").textContent = promptFor(session);
    button("cancel").hidden = scene.entered.length === 0;
    const end = targetAt(scene, "end");
    button("end").hidden = !isPersonsTurn || !end;
    button("end").textContent = scene.entered.length > 0 ? "End turn" : capitalised(end?.turn?.text ?? "");
    button("pause").hidden = !isPaused && !runsByItself(state.study);
    button("pause").textContent = state.paused ? "Resume" : "Pause";

    const mover = capitalised(session.sideAt(session.ply - 1));
    const news = scene.last && (scene.last.remark ?? `${mover} played ${scene.last.text}`);
    if (session.key !== key) announce(news ? `${news}. ${status}` : status);
    else if (status !== said) announce(status);
    else if (scene.entered.length > 0) announce(scene.prompt ?? "");
    key = session.key;
    said = status;
  });
}
