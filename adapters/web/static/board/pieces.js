// Drawing the ground and the pieces. The sides differ in lightness and pattern, and stacks carry their names.

import { svg } from "../dom.js";
import { UNIT, at, centre, outline } from "./geometry.js";

/** @import { Cell, Piece, Shape, View } from "../types.js" */

/** Higher stacks are drawn no higher, so that they keep to their cells. */
const MOST_LAYERS = 7;

/**
 * A piece round the origin.
 *
 * @param {Shape} shape
 * @param {Piece} piece
 * @param {string} name
 */
export function drawPiece(shape, piece, name = "") {
  if (piece.kind === "stack") return drawStack(piece.colour, piece.height, name);
  const disc = (/** @type {string} */ kind, /** @type {number} */ width) =>
    piece.kind === "tile"
      ? svg("polygon", { class: kind, points: outline(shape, width + 12) })
      : svg("circle", { class: kind, r: width / 2 });
  const parts = [disc("shadow", 76), disc("body", 76), disc("inlay", 48)];
  return svg("g", { class: `piece ${piece.kind} ${piece.side} on-${shape}` }, ...parts);
}

/**
 * @param {string} colour
 * @param {number} height
 * @param {string} name
 */
function drawStack(colour, height, name) {
  const layers = Math.min(height, MOST_LAYERS);
  const rise = Math.min(6, 22 / layers);
  const slab = (/** @type {number} */ level) => ({
    x: -33,
    y: -31 + (layers / 2 - level) * rise,
    width: 66,
    height: 62,
    rx: 9,
  });
  const sides = Array.from({ length: layers }, (_, level) => svg("rect", { class: "layer", ...slab(level) }));
  const top = svg("rect", { class: "top", fill: colour, ...slab(layers) });
  const label = svg("text", { y: (-layers / 2) * rise, "font-size": name.length > 3 ? 21 : 26 }, name);
  return svg("g", { class: "piece stack" }, ...sides, top, label);
}

/**
 * The board or the tiles, with the names of the files and ranks.
 *
 * @param {View} view
 */
export function drawGround({ scene, axes }) {
  const { shape } = scene;
  const patch = (/** @type {string} */ kind, /** @type {Cell} */ cell, /** @type {number} */ width) =>
    svg("polygon", { class: kind, points: outline(shape, width), ...at(shape, cell.spot) });
  const rim = scene.cells.filter((cell) => cell.ground.kind === "board").map((cell) => patch("rim", cell, UNIT + 6));
  const cells = scene.cells.map((cell) => {
    const { ground, spot } = cell;
    if (ground.kind === "tile") return patch(`laid ${ground.side}`, cell, UNIT - 10);
    if (ground.kind === "table") return patch("bare", cell, UNIT - 14);
    const shades = shape === "hex" ? 3 : 2;
    return patch(`square shade-${(((spot[0] + spot[1]) % shades) + shades) % shades}`, cell, UNIT - 2);
  });
  const labels = axes.map(([spot, name]) => {
    // A label leans towards its row or column, which tells which one it names where both start together.
    const isRank = /\d/.test(name);
    const here = centre(shape, spot);
    const named = centre(shape, isRank ? [spot[0] + 1, spot[1]] : [spot[0], spot[1] + 1]);
    const lean = shape === "hex" ? 0.2 : 0.25;
    return svg(
      "text",
      { class: "axis", x: here.x + (named.x - here.x) * lean, y: here.y + (named.y - here.y) * lean },
      name,
    );
  });
  return [...rim, ...cells, ...labels];
}
