// The move list. Only the moves that changed are drawn again.

import { html, part } from "../dom.js";
import { goTo } from "../model/actions.js";
import { RESULTS, markOf } from "../model/score.js";
import { evaluationAt } from "./graph.js";

/** @import { Session } from "../model/session.js" */

/** Of a longer game, only this many moves round the one shown are listed, as a browser is slow to lay out more. */
const MOST_LISTED = 1000;

/**
 * @param {Session} session
 * @param {number} index
 */
function itemFor(session, index) {
  const side = session.sideAt(index);
  const number = Math.floor((index + (session.sideAt(0) === "black" ? 1 : 0)) / 2) + 1;
  const { line } = session.state;
  const score = evaluationAt(session, index + 1)?.text ?? "";
  return { ply: index + 1, side, number, name: session.view.texts[index], mark: markOf(line, index, side), score };
}

/**
 * @param {ReturnType<itemFor>} item
 * @param {number} row
 */
function drawItem({ ply, side, number, name, mark, score }, row) {
  const label = `${number}, ${side}, ${name}${mark ? `, ${mark.name}` : ""}`;
  const text = html("span", { class: "name" }, name, ...(mark ? [html("b", {}, mark.sign)] : []));
  const attributes = { class: `${side} ${mark?.name ?? ""}`, "data-ply": ply, "aria-label": label, tabindex: -1 };
  const move = html("button", attributes, text, html("small", {}, score));
  const counter = side === "white" || row === 0 ? [html("span", { class: "number" }, String(number))] : [];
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
  const follow = () => keepInView(list.querySelector("[aria-current]"), session.isAtEnd);
  new ResizeObserver(follow).observe(part("scroller"));

  list.addEventListener("click", (event) => {
    const ply = event.target instanceof Element && event.target.closest("[data-ply]")?.getAttribute("data-ply");
    if (ply) session.change(() => goTo(session.state, Number(ply)));
  });

  session.watch(() => {
    const { line, ply } = session.state;
    const first = line.moves.length <= MOST_LISTED ? 0 : Math.max(0, ply - (ply % (MOST_LISTED / 2)) - MOST_LISTED / 4);
    const count = Math.min(MOST_LISTED, line.moves.length - first);
    while (drawn.length > count) {
      drawn.pop();
      list.lastElementChild?.remove();
    }
    for (let row = 0; row < count; row++) {
      const item = itemFor(session, first + row);
      const summary = `${first} ${item.side} ${item.number} ${item.name} ${item.mark?.sign} ${item.score}`;
      if (row >= drawn.length) list.append(drawItem(item, row));
      else if (summary !== drawn[row]) list.children[row].replaceWith(drawItem(item, row));
      drawn[row] = summary;
    }
    drawResult(session);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.children[ply - 1 - first]?.querySelector("button")?.setAttribute("aria-current", "step");
    // In the next frame, which lays the page out anyway.
    if (session.key !== shownKey) requestAnimationFrame(follow);
    shownKey = session.key;
  });
}
