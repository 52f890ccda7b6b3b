// The marks on the board. Each kind has a shape of its own, so that none depends on its colour.

import { svg } from "../dom.js";
import { at, cellAt, centre, clamp, heldCell, outline, pointList, sameClick, spotsOf } from "./geometry.js";
import { drawPiece, elementOf } from "./pieces.js";

/** @import { Advice, Click, Piece, Scene, Shape, Spot, Target } from "../types.js" */

/** On a sketch, a wide frame would hide the lines. */
const FRAME_WIDTH = { square: 94, hex: 94, round: 58 };

/**
 * @param {Shape} shape
 * @param {Spot} spot
 * @param {string} kind
 */
const frame = (shape, spot, kind) =>
  svg("polygon", { class: kind, points: outline(shape, FRAME_WIDTH[shape]), ...at(shape, spot) });

/**
 * @param {Shape} shape
 * @param {Spot} spot
 */
const cross = (shape, spot) => svg("path", { class: "captured", d: "M-17-17 17 17M17-17-17 17", ...at(shape, spot) });

/**
 * @param {Shape} shape
 * @param {Spot} from
 * @param {Spot} to
 * @param {string} kind
 */
function arrow(shape, from, to, kind) {
  const start = centre(shape, from);
  const end = centre(shape, to);
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - 6;
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const [half, head] = kind === "carry" ? [3.5, 18] : [7, 32];
  const d = `M20 ${-half}H${tip - head}V${-head * 0.62}L${tip} 0 ${tip - head} ${head * 0.62}V${half}H20Z`;
  return svg("path", { class: `arrow ${kind}`, d, transform: `${at(shape, from).transform} rotate(${degrees})` });
}

/**
 * @param {Shape} shape
 * @param {Spot[]} path
 * @param {string} kind
 */
const arrows = (shape, path, kind) => path.slice(1).map((to, index) => arrow(shape, path[index], to, kind));

/**
 * What lies under the pieces: the last move.
 *
 * @param {Scene} scene
 */
export function marksBelow({ shape, last }) {
  const { placed = [], path = [], captured = [] } = last?.effect ?? {};
  return [
    ...path.slice(0, -1).map((spot) => frame(shape, spot, "last left")),
    ...[...placed, ...path.slice(-1)].map((spot) => frame(shape, spot, "last")),
    ...captured.map((spot) => cross(shape, spot)),
  ];
}

/**
 * What lies on the pieces: the last one moved, those that it carried, this turn's clicks and targets, and the
 * winning line.
 *
 * @param {Scene} scene
 * @param {boolean} showsTargets
 */
export function marksAbove(scene, showsTargets) {
  const { shape, last, winning } = scene;
  /** @type {SVGElement[]} */
  const marks = (last?.effect.forced ?? []).map((spot) => frame(shape, spot, "last over forced"));
  for (const [, to] of last?.effect.carried ?? []) {
    marks.push(svg("path", { class: "carried", d: "M0-9 9 0 0 9-9 0Z", ...at(shape, to) }));
  }
  for (const spot of last ? [...last.effect.placed, ...last.effect.path.slice(-1)] : []) {
    const piece = cellAt(scene, spot)?.piece;
    // A dot would hide what is written or drawn on a piece.
    if (piece?.label) marks.push(frame(shape, spot, "last over"));
    else if (piece) marks.push(svg("circle", { class: "moved", r: 9, ...at(shape, spot) }));
  }
  if (showsTargets) marks.push(...targetMarks(scene));
  marks.push(...spotsOf(scene.entered).map((spot) => frame(shape, spot, "entered")));
  if (scene.joins_winning && winning.length > 0) {
    const points = pointList(winning.map((spot) => centre(shape, spot)));
    marks.push(svg("polyline", { class: "winning edge", points }), svg("polyline", { class: "winning", points }));
  }
  return marks;
}

/**
 * A dot on each empty target and a ring round each piece. At the start of a turn the dots are small, and the pieces
 * that can be picked up are marked only if they are not all of them and nothing else can be done.
 *
 * @param {Scene} scene
 * @returns {SVGElement[]}
 */
function targetMarks(scene) {
  const { shape, entered, targets } = scene;
  const cells = targets.flatMap(({ click }) => cellAt(scene, click) ?? []);
  const own = scene.cells.filter(({ piece }) => piece && (piece.owner ?? scene.to_move) === scene.to_move);
  const areAllOwn = cells.length === own.length && cells.every((cell) => own.includes(cell));
  const ringsPieces = entered.length > 0 || (cells.every((cell) => cell.piece) && !areAllOwn);
  return cells.flatMap(({ spot, piece, ground }) => {
    const place = at(shape, spot);
    if (!piece) {
      const isFirst = entered.length === 0;
      return svg("circle", {
        class: `target dot on-${ground.kind} ${isFirst ? "first" : ""}`,
        r: isFirst ? 7 : 14,
        ...place,
      });
    }
    if (!ringsPieces) return [];
    const ring = (/** @type {string} */ kind) =>
      piece.is_round
        ? svg("circle", { class: kind, r: 43, ...place })
        : svg("polygon", { class: kind, points: outline(shape, piece.label ? FRAME_WIDTH[shape] : 78), ...place });
    return [ring("halo"), ring("target ring")];
  });
}

/**
 * @param {Shape} shape
 * @param {Spot} spot
 * @param {Piece | null | undefined} piece
 */
const ghost = (shape, spot, piece) =>
  piece ? [svg("g", { class: "ghost", ...at(shape, spot) }, drawPiece(piece))] : [];

/**
 * What a click would do: what it would put down, force and capture, and where the carried clump would go.
 *
 * @param {Scene} scene
 * @param {Target} target
 */
export function previewMarks(scene, { click, turn, preview }) {
  if (turn?.effect.stroke) return [elementOf(turn.effect.stroke)];
  const { shape } = scene;
  const { path = [], forced = [], carried = [], captured = [] } = turn?.effect ?? {};
  const crosses = captured.map((spot) => cross(shape, spot));
  if (carried.length > 0) {
    const shifts = [[path[0], path[path.length - 1]], ...carried];
    // A preview leaves out a cell that will look as it does now.
    const arriving = (/** @type {Spot} */ to) =>
      preview.find(([spot]) => sameClick(spot, to))?.[1] ?? cellAt(scene, to)?.piece;
    return [
      ...shifts.flatMap(([, to]) => ghost(shape, to, arriving(to))),
      ...shifts.map(([from, to]) => arrow(shape, from, to, "carry")),
      ...crosses,
    ];
  }
  const cell = cellAt(scene, click);
  const ghosts = preview.flatMap(([spot, piece]) => ghost(shape, spot, piece));
  if (ghosts.length === 0 && cell && !cell.piece) {
    const held = heldCell(scene)?.piece;
    ghosts.push(...(held ? ghost(shape, cell.spot, held) : [frame(shape, cell.spot, "pointed")]));
  }
  return [...ghosts, ...forced.map((spot) => frame(shape, spot, "will-force")), ...crosses];
}

/**
 * The pieces of a pile side by side, from the top one down, clear of the cell and of a finger on it.
 *
 * @param {Scene} scene
 * @param {Click} click
 * @param {import("./camera.js").Frame} view
 */
export function fannedPile(scene, click, view) {
  const cell = cellAt(scene, click);
  if (!cell?.piece || cell.covered.length === 0) return [];
  const pieces = [cell.piece, ...[...cell.covered].reverse()];
  const width = 100 * pieces.length + 20;
  const here = centre(scene.shape, cell.spot);
  const slack = Math.max(0, (view.size - width) / 2);
  const x = clamp(here.x, view.x - slack, view.x + slack);
  const y = here.y + (here.y - 200 < view.y - view.size / 2 ? 130 : -130);
  const card = svg("rect", { x: -width / 2, y: -66, width, height: 132, rx: 14 });
  const row = pieces.map((piece, index) =>
    svg("g", { transform: `translate(${100 * index + 60 - width / 2})` }, drawPiece(piece)),
  );
  return [svg("g", { class: "fanned", transform: `translate(${x} ${y})` }, card, ...row)];
}

/**
 * An engine's suggestion: a ring where it places something, and arrows where it moves. Where the player must also
 * choose what to place, the best suggestion shows that piece. Where a turn has several parts, they are numbered.
 *
 * @param {Shape} shape
 * @param {Advice} advice
 * @param {boolean} isBest
 */
export function adviceMarks(shape, { turn: { effect, clicks }, shown }, isBest) {
  const pieces = isBest ? shown.flatMap(([spot, piece]) => ghost(shape, spot, piece)) : [];
  const rings = effect.placed.map((spot) =>
    pieces.length > 0 ? frame(shape, spot, "place") : svg("circle", { class: "place", r: 30, ...at(shape, spot) }),
  );
  const carried = isBest ? effect.carried.map(([from, to]) => arrow(shape, from, to, "carry")) : [];
  const isOwn = (/** @type {Spot} */ spot) =>
    [effect.placed, clicks].every((all) => all.some((own) => sameClick(own, spot)));
  const placed = shown.map(([spot]) => spot).filter(isOwn);
  const parts = [...placed, ...effect.path.slice(0, 1)];
  const numbers = (isBest && parts.length > 1 ? parts : []).map((spot, index) =>
    corner(shape, spot, "order", String(index + 1), index % 2 === 0 ? -1 : 1),
  );
  const stroke = effect.stroke ? [elementOf(effect.stroke)] : [];
  const marks = [...pieces, ...rings, ...carried, ...arrows(shape, effect.path, "move"), ...numbers, ...stroke];
  return svg("g", { class: isBest ? "advice best" : "advice" }, ...marks);
}

/**
 * A disc with a sign, on an upper corner of a cell.
 *
 * @param {Shape} shape
 * @param {Spot} spot
 * @param {string} kind
 * @param {string} sign
 * @param {number} side -1 is the left, and 1 the right.
 */
function corner(shape, spot, kind, sign, side = 1) {
  const parts = [svg("circle", { cx: 32 * side, cy: -32, r: 20 }), svg("text", { x: 32 * side, y: -31 }, sign)];
  return svg("g", { class: `badge ${kind}`, ...at(shape, spot) }, ...parts);
}

/**
 * The move's mark, on the corner of the last move's cell.
 *
 * @param {Scene} scene
 * @param {import("../model/score.js").Mark | undefined} mark
 */
export function badge({ shape, last }, mark) {
  const spot = last && (last.effect.path.at(-1) ?? last.effect.placed.at(-1));
  return spot && mark ? [corner(shape, spot, mark.name, mark.sign)] : [];
}
