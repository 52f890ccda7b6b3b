// Which part of the table is in view. For a boardless game it moves only when it must, and then glides.

import { UNIT, centre } from "./geometry.js";

/** @import { View } from "../types.js" */
/** @typedef {{x: number, y: number, size: number}} Frame A square, by its centre and its side. */

/** The side of the board's `viewBox`. */
const VIEW_BOX = 1000;
const SMALLEST = { board: 0, loose: 4.5 * UNIT, boardless: 7 * UNIT };
/** How much of the table must show round the centre of a cell. */
const REACH = { board: 0.8 * UNIT, loose: 0.75 * UNIT, boardless: 0.6 * UNIT };

/**
 * The frame that shows every cell and label. `old` is kept if it still does, unless it has become far too wide.
 *
 * @param {View} view
 * @param {Frame | null} old
 * @returns {Frame}
 */
export function frameFor({ scene, axes }, old) {
  const reach = REACH[scene.layout];
  const discs = [
    ...scene.cells.map((cell) => ({ ...centre(scene.shape, cell.spot), reach })),
    ...axes.map(([spot]) => ({ ...centre(scene.shape, spot), reach: 0.25 * UNIT })),
  ];
  const span = (/** @type {"x" | "y"} */ axis) => [
    Math.min(...discs.map((disc) => disc[axis] - disc.reach)),
    Math.max(...discs.map((disc) => disc[axis] + disc.reach)),
  ];
  const [[left, right], [top, bottom]] = [span("x"), span("y")];
  const needed = Math.max(right - left, bottom - top);
  const isBoardless = scene.layout === "boardless";
  if (isBoardless && old && old.size < Math.max(SMALLEST.boardless + 1, needed * 1.7)) {
    const half = old.size / 2;
    if (left >= old.x - half && right <= old.x + half && top >= old.y - half && bottom <= old.y + half) return old;
  }
  // Room to grow, so that the next few moves need no glide.
  const size = Math.max(SMALLEST[scene.layout], needed + (isBoardless ? UNIT : 0));
  return { x: (left + right) / 2, y: (top + bottom) / 2, size };
}

/**
 * @param {SVGElement} camera
 * @param {Frame} frame
 * @param {boolean} glides
 */
export function aim(camera, { x, y, size }, glides) {
  camera.classList.toggle("glides", glides);
  camera.style.transform = `scale(${VIEW_BOX / size}) translate(${-x}px, ${-y}px)`;
}
