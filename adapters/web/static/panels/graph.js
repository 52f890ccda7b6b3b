// The score graph of a game, and the count of each side's mistakes.

import { pointList } from "../board/geometry.js";
import { capitalised, find, html, part, svg } from "../dom.js";
import { goTo } from "../model/actions.js";
import { MARKS, evaluationOf, markOf } from "../model/score.js";

/** @import { Evaluation, Side } from "../types.js" */
/** @import { Session } from "../model/session.js" */

const [WIDTH, HEIGHT, MARGIN] = [340, 90, 7];

/**
 * The value of the position after `ply` moves: the review's, or else what the file says its last mover thought.
 *
 * @param {Session} session
 * @param {number} ply
 * @returns {Evaluation | null}
 */
export function evaluationAt(session, ply) {
  const { review, record } = session.state.line;
  if (review.length > 0) return review[ply] ?? null;
  const score = record?.scores[ply - 1];
  return score ? evaluationOf(score, session.sideAt(ply - 1)) : null;
}

/**
 * @param {Session} session
 * @param {{ply: number, share: number}[]} known
 */
function drawGraph(session, known) {
  const { line, ply: current } = session.state;
  const xOf = (/** @type {number} */ ply) => (ply / line.moves.length) * WIDTH;
  const points = known.map(({ ply, share }) => ({ x: xOf(ply), y: MARGIN + (1 - share) * (HEIGHT - 2 * MARGIN) }));
  const [left, right] = [points[0].x, points[points.length - 1].x];
  const signs = known.flatMap(({ ply }, index) => {
    const mark = markOf(line, ply - 1, session.sideAt(ply - 1));
    if (!mark) return [];
    const x = Math.min(Math.max(points[index].x, MARGIN), WIDTH - MARGIN);
    const place = { class: `badge ${mark.name}`, transform: `translate(${x} ${points[index].y})` };
    return svg("g", place, svg("circle", { r: 7 }), svg("text", {}, mark.sign));
  });
  return [
    svg("rect", { class: "black-share", x: left, width: right - left, height: HEIGHT }),
    svg("polygon", {
      class: "white-share",
      points: pointList([{ x: left, y: HEIGHT }, ...points, { x: right, y: HEIGHT }]),
    }),
    svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "now", d: `M${xOf(current)} 0V${HEIGHT}` }),
    ...signs,
  ];
}

/**
 * The positions just after one side's moves with one mark.
 *
 * @param {Session} session
 * @param {Side} side
 * @param {string} name
 */
function pliesMarked(session, side, name) {
  const { line } = session.state;
  const isMarked = (/** @type {number} */ ply) =>
    session.sideAt(ply) === side && markOf(line, ply, side)?.name === name;
  return line.moves.flatMap((_, ply) => (isMarked(ply) ? ply + 1 : []));
}

/**
 * A button that counts such moves, and goes to the next one. It gives the function that updates it.
 *
 * @param {Session} session
 * @param {Side} side
 * @param {import("../model/score.js").Mark} mark
 * @param {HTMLElement} column
 */
function addCounter(session, side, mark, column) {
  const counter = html("button", { class: mark.name, title: `Go to ${capitalised(side)}'s next ${mark.name}` });
  counter.onclick = () =>
    session.change(() => {
      const plies = pliesMarked(session, side, mark.name);
      return plies.length > 0 ? { ply: plies.find((ply) => ply > session.state.ply) ?? plies[0] } : null;
    });
  column.append(counter);
  return () => {
    const count = pliesMarked(session, side, mark.name).length;
    counter.replaceChildren(html("b", {}, mark.sign), `${count} ${count === 1 ? mark.name : mark.plural}`);
    counter.disabled = count === 0;
  };
}

/** @param {Session} session */
export function showGraph(session) {
  const graph = find("graph", SVGSVGElement);
  const counters = /** @type {const} */ (["white", "black"]).flatMap((side) => {
    const column = part("tally").appendChild(html("div", {}, html("h3", {}, capitalised(side))));
    return MARKS.map((mark) => addCounter(session, side, mark, column));
  });

  graph.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const fraction = (event.clientX - left) / width;
    session.change(() => goTo(session.state, Math.round(fraction * session.state.line.moves.length)));
  });

  session.watch(() => {
    const { moves, review } = session.state.line;
    const known = [0, ...moves.map((_, index) => index + 1)].flatMap((ply) => {
      const evaluation = evaluationAt(session, ply);
      return evaluation ? { ply, share: evaluation.share } : [];
    });
    part("report").hidden = known.length < 2;
    if (known.length < 2) return;
    graph.replaceChildren(...drawGraph(session, known));
    part("graph-caption").textContent = review.length > 0 ? "" : "The players' own scores, from the file";
    part("tally").hidden = review.length === 0;
    counters.forEach((update) => update());
  });
}
