// The score graph of a game, and the count of each side's mistakes.

import { pointList } from "../board/geometry.js";
import { capitalised, find, html, part, svg } from "../dom.js";
import { MISTAKES, RESULTS, evaluationAfter, markOf } from "../model/score.js";
import { SIDES } from "../model/study.js";
import { ROOT, mainLine, nodeOf } from "../model/tree.js";

/** @import { MoveNode, Side, Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @typedef {{ply: number, share: number, node: MoveNode}} Dot */

const WIDTH = 340;
const HEIGHT = 90;
const MARGIN = 7;

/**
 * The game's positions, the first one too.
 *
 * @param {Study} study
 */
const positionsOf = (study) => [nodeOf(study, ROOT), ...mainLine(study)];

/**
 * The review's scores or, if there are none, the players' own.
 *
 * @param {Session} session
 * @param {MoveNode[]} positions
 * @param {boolean} isReviewed
 * @returns {Dot[]}
 */
function dotsOf(session, positions, isReviewed) {
  const { ending, end } = session.state.study;
  return positions.flatMap((node, ply) => {
    if (isReviewed && ending && node.id === end) return { ply, share: RESULTS[ending.result].share, node };
    const evaluation = !isReviewed || node.eval ? evaluationAfter(node, session.sideAt(ply - 1)) : null;
    return evaluation ? { ply, share: evaluation.share, node } : [];
  });
}

/**
 * @param {Dot[]} dots
 * @param {number} length
 */
function drawScores(dots, length) {
  const points = dots.map(({ ply, share }) => ({
    x: (ply / length) * WIDTH,
    y: MARGIN + (1 - share) * (HEIGHT - 2 * MARGIN),
  }));
  const left = points[0].x;
  const right = points[points.length - 1].x;
  const signs = dots.flatMap(({ node }, index) => {
    const mark = markOf(node);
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
    ...signs,
  ];
}

/**
 * A button that counts one side's moves with one mark, and goes to the next. It gives the function that updates it.
 *
 * @param {Session} session
 * @param {Side} side
 * @param {(typeof MISTAKES)[number]} mark
 * @param {HTMLElement} column
 */
function addCounter(session, side, mark, column) {
  const counter = html("button", { class: mark.name, title: `Go to ${capitalised(side)}'s next ${mark.name}` });
  const marked = (/** @type {MoveNode[]} */ positions) =>
    positions.flatMap((node, ply) => (markOf(node) === mark && session.sideAt(ply - 1) === side ? { ply, node } : []));
  counter.onclick = () =>
    session.change(() => {
      const moves = marked(positionsOf(session.state.study));
      const next = moves.find(({ ply }) => ply > session.ply) ?? moves.at(0);
      return next ? { at: next.node.id } : null;
    });
  column.append(counter);
  return (/** @type {MoveNode[]} */ positions) => {
    const count = marked(positions).length;
    counter.replaceChildren(html("b", {}, mark.sign), `${count} ${count === 1 ? mark.name : mark.plural}`);
    counter.disabled = count === 0;
  };
}

/** @param {Session} session */
export function showGraph(session) {
  const graph = find("graph", SVGSVGElement);
  const counters = SIDES.flatMap((side) => {
    const column = part("tally").appendChild(html("div", {}, html("h3", {}, capitalised(side))));
    return MISTAKES.map((mark) => addCounter(session, side, mark, column));
  });
  /** @type {MoveNode[]} */
  let positions = [];

  graph.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const node = positions[Math.round(((event.clientX - left) / width) * session.length)];
    if (node) session.change(() => ({ at: node.id }));
  });

  function draw() {
    const isReviewed = positions.some((node) => node.eval);
    const dots = dotsOf(session, positions, isReviewed);
    part("report").hidden = dots.length < 2;
    if (dots.length < 2) return;
    find("scores", SVGGElement).replaceChildren(...drawScores(dots, session.length));
    part("graph-caption").textContent = isReviewed ? "" : "The players' own scores, from the file";
    part("tally").hidden = !isReviewed;
    counters.forEach((update) => update(positions));
  }

  session.watch(() => {
    const old = positions;
    positions = positionsOf(session.state.study);
    if (old.length !== positions.length || positions.some((node, ply) => node !== old[ply])) draw();
    const isOnGraph = session.length > 0 && positions[session.ply]?.id === session.state.at;
    const x = (session.ply / session.length) * WIDTH;
    find("now", SVGPathElement).setAttribute("d", isOnGraph ? `M${x} 0V${HEIGHT}` : "");
  });
}
