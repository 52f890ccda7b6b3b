// The marks on the board. Each kind has a shape of its own, so that none depends on its colour.

import { svg } from "../dom.js";
import { at, cellAt, centre, heldCell, outline, pointList } from "./geometry.js";
import { drawPiece } from "./pieces.js";

/** @import { Cell, Click, Piece, Scene, Shape, Spot, Target, Turn } from "../types.js" */

/** @param {Click[]} clicks */
const spotsOf = (clicks) => clicks.filter((click) => click !== "end");

/**
 * @param {Shape} shape
 * @param {Spot} spot
 * @param {string} kind
 */
const frame = (shape, spot, kind) => svg("polygon", { class: kind, points: outline(shape, 94), ...at(shape, spot) });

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
  const [start, end] = [centre(shape, from), centre(shape, to)];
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
  const marks = showsTargets ? targetMarks(scene) : [];
  marks.push(...spotsOf(scene.entered).map((spot) => frame(shape, spot, "entered")));
  for (const [, to] of last?.effect.carried ?? []) {
    marks.push(svg("path", { class: "carried", d: "M0-9 9 0 0 9-9 0Z", ...at(shape, to) }));
  }
  for (const spot of last ? [...last.effect.placed, ...last.effect.path.slice(-1)] : []) {
    const piece = cellAt(scene, spot)?.piece;
    if (piece && piece.kind !== "stack") marks.push(svg("circle", { class: "moved", r: 9, ...at(shape, spot) }));
  }
  if (winning.length > 0) {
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
  const ownPieces = scene.cells.filter(
    ({ piece }) => piece && (piece.kind === "stack" || piece.side === scene.to_move),
  );
  const ringsPieces = entered.length > 0 || (cells.every((cell) => cell.piece) && cells.length < ownPieces.length);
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
    if (piece.kind === "counter") return svg("circle", { class: "target ring", r: 42, ...place });
    return svg("polygon", { class: "target ring", points: outline(shape, piece.kind === "tile" ? 74 : 90), ...place });
  });
}

/**
 * What a click on an empty cell would put there: the piece held, a tile on the bare table, or else a counter.
 *
 * @param {Scene} scene
 * @param {Cell | undefined} cell
 * @returns {Piece | null}
 */
function arrivalAt(scene, cell) {
  if (!cell || cell.piece) return null;
  return heldCell(scene)?.piece ?? { kind: cell.ground.kind === "table" ? "tile" : "counter", side: scene.to_move };
}

/**
 * What a click would do: where its piece and the carried clump would go, and what it would capture.
 *
 * @param {Scene} scene
 * @param {Target} target
 */
export function previewMarks(scene, { click, turn }) {
  const { shape } = scene;
  const { path = [], carried = [], captured = [] } = turn?.effect ?? {};
  /**
   * @param {Click} to
   * @param {Piece | null | undefined} piece
   */
  const ghost = (to, piece) =>
    piece && to !== "end" ? [svg("g", { class: "ghost", ...at(shape, to) }, drawPiece(shape, piece))] : [];
  if (carried.length === 0) {
    return [...ghost(click, arrivalAt(scene, cellAt(scene, click))), ...captured.map((spot) => cross(shape, spot))];
  }
  const shifts = [[path[0], path[path.length - 1]], ...carried];
  return [
    ...shifts.flatMap(([from, to]) => ghost(to, cellAt(scene, from)?.piece)),
    ...shifts.map(([from, to]) => arrow(shape, from, to, "carry")),
    ...captured.map((spot) => cross(shape, spot)),
  ];
}

/**
 * An engine's suggestion: a ring where it places something, and arrows where it moves.
 *
 * @param {Shape} shape
 * @param {Turn} turn
 * @param {boolean} isBest
 */
export function adviceMarks(shape, { effect }, isBest) {
  const rings = effect.placed.map((spot) => svg("circle", { class: "place", r: 30, ...at(shape, spot) }));
  const carried = isBest ? effect.carried.map(([from, to]) => arrow(shape, from, to, "carry")) : [];
  return svg(
    "g",
    { class: isBest ? "advice best" : "advice" },
    ...rings,
    ...carried,
    ...arrows(shape, effect.path, "move"),
  );
}

/**
 * The review's sign on the corner of the last move's cell.
 *
 * @param {Scene} scene
 * @param {import("../model/score.js").Mark | undefined} mark
 */
export function badge({ shape, last }, mark) {
  const spot = last && (last.effect.path.at(-1) ?? last.effect.placed.at(-1));
  if (!spot || !mark) return [];
  const parts = [svg("circle", { cx: 32, cy: -32, r: 20 }), svg("text", { x: 32, y: -31 }, mark.sign)];
  return [svg("g", { class: `badge ${mark.name}`, ...at(shape, spot) }, ...parts)];
}
