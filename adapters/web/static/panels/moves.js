// The move list. Only the rows that changed are drawn again.

import { html, part } from "../dom.js";
import { RESULTS, evaluationAfter, markOf, otherMarksOf } from "../model/score.js";
import { resultOf } from "../model/study.js";
import { ROOT, pathTo } from "../model/tree.js";
import { rowsOf } from "./rows.js";

/** @import { MoveNode, Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Row } from "./rows.js" */

/** Deeper side lines are indented no further. */
const DEEPEST = 6;
/** Rows are grouped in blocks, which the browser skips while they are out of sight. An odd size suits pairs. */
const BLOCK_ROWS = 13;
const ROW_PIXELS = 28;
/** With more moves than this, the list waits for a frame, so as not to hold up the board's picture. */
const MANY_MOVES = 300;

/**
 * A move with its number, such as `3… e5`.
 *
 * @param {Session} session
 * @param {MoveNode} node
 * @param {number} ply How many moves come before it.
 */
export const numbered = (session, node, ply) => `${numberText(session, ply)} ${node.text ?? node.move}`;

/**
 * @param {Session} session
 * @param {number} ply
 */
const numberText = (session, ply) => session.numberAt(ply) + (session.sideAt(ply) === "white" ? "." : "…");

/**
 * @param {Session} session
 * @param {MoveNode} node
 * @param {number} ply
 */
function drawMove(session, node, ply) {
  const side = session.sideAt(ply);
  const text = node.text ?? node.move;
  const mark = markOf(node);
  const others = otherMarksOf(node);
  const titles = [mark, ...others].flatMap((each) => each?.title || []);
  const signs = [...(mark ? [mark.sign] : []), ...others.map(({ sign }) => ` ${sign}`)].join("");
  const attributes = {
    id: `move-${node.id}`,
    class: `${side} ${mark?.name ?? ""}`,
    "aria-label": [session.numberAt(ply), side, text, ...titles].join(", "),
    tabindex: -1,
    ...(titles.length > 0 ? { title: titles.join(". ") } : {}),
  };
  return html("button", attributes, html("span", { class: "name" }, text, ...(signs ? [html("b", {}, signs)] : [])));
}

/**
 * @param {Session} session
 * @param {Row} row
 */
function drawPair(session, { nodes, ply }) {
  const moves = nodes.map((node, index) => {
    const move = drawMove(session, node, ply + index);
    const score = evaluationAfter(node, session.sideAt(ply + index))?.text ?? (node.book ? "book" : "");
    if (score) move.append(html("small", {}, score));
    return move;
  });
  return html("div", { class: "pair" }, html("span", { class: "number" }, String(session.numberAt(ply))), ...moves);
}

/**
 * @param {Session} session
 * @param {Row} row
 */
function drawLine(session, { nodes, ply, depth = 1, opens }) {
  const prose = (/** @type {string | undefined} */ text) =>
    text ? [html("bdi", { class: "comment" }, text), " "] : [];
  const parts = nodes.flatMap((node, index) => {
    const move = drawMove(session, node, ply + index);
    if (index === 0 || session.sideAt(ply + index) === "white" || nodes[index - 1].comment) {
      move.prepend(html("small", {}, numberText(session, ply + index)));
    }
    return [...prose(node.preface), move, " ", ...prose(node.comment)];
  });
  const line = html("div", { class: opens ? "line opens" : "line", "data-depth": depth }, ...parts);
  line.style.setProperty("--depth", String(Math.min(depth, DEEPEST)));
  return line;
}

/**
 * @param {Session} session
 * @param {Row} row
 */
function drawRow(session, row) {
  if (row.kind === "pair") return drawPair(session, row);
  if (row.kind === "line") return drawLine(session, row);
  return html("p", { class: "comment", dir: "auto" }, row.nodes[0][row.kind] ?? "");
}

/**
 * @param {Row} one
 * @param {Row} other
 */
function isSameRow(one, other) {
  const hasSameMoves =
    one.nodes.length === other.nodes.length && one.nodes.every((node, at) => node === other.nodes[at]);
  return hasSameMoves && one.depth === other.depth && one.opens === other.opens;
}

/**
 * A move is written in the cell names of its own time. Where the board now calls those cells otherwise, it says so.
 *
 * @param {Session} session
 */
function addPresentNames({ view: { presentNames }, state: { study, at } }) {
  for (const old of part("moves").querySelectorAll(".now")) old.remove();
  const title = "The cells get new names as the layout grows";
  pathTo(study, at).forEach(({ id }, ply) => {
    const names = presentNames[ply];
    if (names) document.getElementById(`move-${id}`)?.append(html("small", { class: "now", title }, `now ${names}`));
  });
}

/** @param {Study} study */
function drawResult(study) {
  const ending = resultOf(study);
  part("result").replaceChildren(...(ending ? [html("b", {}, RESULTS[ending.result].text), ending.text] : []));
}

/**
 * Scrolls the list alone; `scrollIntoView` would move the whole page on a phone.
 *
 * @param {Session} session
 */
function keepInView({ state: { study, at } }) {
  const scroller = part("scroller");
  const current = document.getElementById(`move-${at}`);
  if (!current) return void (scroller.scrollTop = 0);
  const { top, height } = current.getBoundingClientRect();
  const offset = top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const least = at === study.end ? scroller.scrollHeight : offset + 2 * height - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), offset - height);
}

/**
 * Like `replaceChildren`, but it leaves alone the children that stay.
 *
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const old of [...parent.children]) if (!wanted.has(old)) old.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * A block begins at certain moves, and not after a count of rows, so that a new row changes only its own block.
 *
 * @param {HTMLElement} list
 * @param {Iterable<{row: Row, element: HTMLElement}>} rows
 */
function arrangeInBlocks(list, rows) {
  /** @type {HTMLElement[][]} */
  const groups = [];
  for (const { row, element } of rows) {
    if (groups.length === 0 || row.nodes[0].id % BLOCK_ROWS === 1) groups.push([]);
    groups[groups.length - 1].push(element);
  }
  const blocks = groups.map((elements) => {
    const old = elements[0].parentElement;
    if (old?.childElementCount === elements.length && elements.every((it) => it.parentElement === old)) {
      arrange(old, elements);
      return old;
    }
    const block = html("div", { class: "block" }, ...elements);
    block.style.containIntrinsicHeight = `auto ${ROW_PIXELS * elements.length}px`;
    return block;
  });
  arrange(list, blocks);
}

/** @param {EventTarget | null} target */
export function moveAt(target) {
  const id = target instanceof Element && target.closest("#moves button")?.id;
  return id ? Number(id.slice("move-".length)) : null;
}

/** @param {Session} session */
export function showMoves(session) {
  const list = part("moves");
  /** @type {Map<string, {row: Row, element: HTMLElement}>} */
  let drawn = new Map();
  /** @type {Study | null} */
  let shown = null;
  /** @type {Element | null} */
  let current = null;
  let shownKey = "";
  /** Blocks that come into view take their true heights only a frame later. */
  function follow(frames = 3) {
    keepInView(session);
    if (frames > 1) requestAnimationFrame(() => follow(frames - 1));
  }
  new ResizeObserver(() => follow()).observe(part("scroller"));

  list.addEventListener("click", (event) => {
    const at = moveAt(event.target);
    if (at !== null) session.change(() => ({ at }));
  });

  /** @param {Study} study */
  function drawRows(study) {
    const old = drawn;
    drawn = new Map();
    for (const row of rowsOf(study, session.sideAt(0) === "white")) {
      const key = row.kind + row.nodes[0].id;
      const known = old.get(key);
      const isKept = known && isSameRow(known.row, row);
      drawn.set(key, isKept ? known : { row, element: drawRow(session, row) });
    }
    arrangeInBlocks(list, drawn.values());
  }

  function draw() {
    const { study, at } = session.state;
    if (study !== shown) {
      drawRows(study);
      drawResult(study);
    }
    if (study !== shown || session.key !== shownKey) addPresentNames(session);
    current?.removeAttribute("aria-current");
    current = at === ROOT ? null : document.getElementById(`move-${at}`);
    current?.setAttribute("aria-current", "step");
    // In the next frame, which lays the page out anyway.
    if (session.key !== shownKey || study.nodes.length !== shown?.nodes.length) requestAnimationFrame(() => follow());
    shownKey = session.key;
    shown = study;
  }

  session.watch(() => {
    if (session.state.study.nodes.length > MANY_MOVES) requestAnimationFrame(() => requestAnimationFrame(draw));
    else draw();
  });
}
