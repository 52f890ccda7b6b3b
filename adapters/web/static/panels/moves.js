// The move list. Only the moves that changed are drawn again, so a long game costs no more than a short one.

import { html, part } from "../dom.js";
import { goTo } from "../model/actions.js";
import { RESULTS, markOf } from "../model/score.js";
import { evaluationAt } from "./graph.js";

/** @import { Session } from "../model/session.js" */

/**
 * @param {Session} session
 * @param {number} index
 */
function itemFor(session, index) {
  const side = session.sideAt(index);
  const number = Math.floor((index + (session.sideAt(0) === "black" ? 1 : 0)) / 2) + 1;
  const { line } = session.state;
  const score = evaluationAt(session, index + 1)?.text ?? "";
  return { side, number, name: line.moves[index], mark: markOf(line, index, side), score };
}

/**
 * @param {ReturnType<itemFor>} item
 * @param {number} index
 */
function drawItem({ side, number, name, mark, score }, index) {
  const label = `${number}, ${side}, ${name}${mark ? `, ${mark.name}` : ""}`;
  const text = html("span", { class: "name" }, name, ...(mark ? [html("b", {}, mark.sign)] : []));
  const attributes = { class: `${side} ${mark?.name ?? ""}`, "data-ply": index + 1, "aria-label": label, tabindex: -1 };
  const move = html("button", attributes, text, html("small", {}, score));
  const counter = side === "white" || index === 0 ? [html("span", { class: "number" }, String(number))] : [];
  return html("div", {}, ...counter, move);
}

/** @param {Session} session */
function drawResult({ view, state }) {
  const { record } = state.line;
  const result = view.ending?.result ?? record?.result ?? "none";
  const text = record?.remark ?? view.ending?.text ?? "";
  const parts = [html("b", {}, RESULTS[result].text), html("bdi", {}, text)];
  part("result").replaceChildren(...(result !== "none" || text ? parts : []));
}

/**
 * Scrolls the list alone; `scrollIntoView` would move the whole page on a phone.
 *
 * @param {HTMLElement | null} current
 * @param {boolean} isAtEnd
 */
function keepInView(current, isAtEnd) {
  const scroller = part("scroller");
  if (!current || isAtEnd) scroller.scrollTop = current ? scroller.scrollHeight : 0;
  else {
    const least = current.offsetTop + 2 * current.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), current.offsetTop - current.offsetHeight);
  }
}

/** @param {Session} session */
export function showMoves(session) {
  const list = part("moves");
  /** @type {string[]} */
  const drawn = [];
  let shownKey = "";

  list.addEventListener("click", (event) => {
    const ply = event.target instanceof Element && event.target.closest("[data-ply]")?.getAttribute("data-ply");
    if (ply) session.change(() => goTo(session.state, Number(ply)));
  });

  session.watch(() => {
    const { line, ply } = session.state;
    while (drawn.length > line.moves.length) {
      drawn.pop();
      list.lastElementChild?.remove();
    }
    line.moves.forEach((_, index) => {
      const item = itemFor(session, index);
      const summary = `${item.side} ${item.number} ${item.name} ${item.mark?.sign} ${item.score}`;
      if (index >= drawn.length) list.append(drawItem(item, index));
      else if (summary !== drawn[index]) list.children[index].replaceWith(drawItem(item, index));
      drawn[index] = summary;
    });
    drawResult(session);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[ply - 1]?.querySelector("button") ?? null;
    current?.setAttribute("aria-current", "step");
    // In the next frame, which lays the page out anyway.
    if (session.key !== shownKey) requestAnimationFrame(() => keepInView(current, session.isAtEnd));
    shownKey = session.key;
  });
}
