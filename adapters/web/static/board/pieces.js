// Drawing the ground and the pieces. What a piece looks like comes from the server, as a figure.

import { find, svg } from "../dom.js";
import { UNIT, at, centre, outline } from "./geometry.js";

/** @import { Cell, Figure, Piece, View } from "../types.js" */

/**
 * The id of each figure that has been defined, by its JSON.
 *
 * @type {Map<string, string>}
 */
const figureIds = new Map();

/**
 * @param {Figure} figure
 * @returns {SVGElement}
 */
export function elementOf({ tag, attributes, text = "", parts = [] }) {
  return svg(tag, attributes, text, ...parts.map(elementOf));
}

/**
 * Each figure is built once and then referred to, since building all of Hive's bugs at every click is slow.
 *
 * @param {Figure} figure
 */
export function drawFigure(figure) {
  const key = JSON.stringify(figure);
  const id = figureIds.get(key) ?? `figure-${figureIds.size}`;
  if (!figureIds.has(key)) find("figures", SVGDefsElement).append(svg("g", { id }, elementOf(figure)));
  figureIds.set(key, id);
  return svg("use", { href: `#${id}` });
}

/**
 * A piece round the origin.
 *
 * @param {Piece} piece
 */
export function drawPiece({ owner, figure }) {
  return svg("g", { class: `piece ${owner ?? "neutral"}` }, drawFigure(figure));
}

/**
 * A cell's pieces round the origin, the top one last.
 *
 * @param {Cell} cell
 */
export function drawPile({ piece, pile }) {
  if (!piece) return [];
  return pile ? [drawFigure(pile.base), drawPiece({ ...piece, figure: pile.top })] : [drawPiece(piece)];
}

/**
 * A piece as a picture of its own, for a hand or a button.
 *
 * @param {Piece} piece
 */
export const drawIcon = (piece) => svg("svg", { viewBox: "-58 -58 116 116", "aria-hidden": "true" }, drawPiece(piece));

/**
 * The sketch, or else the board or the tiles, with the names of the files and ranks.
 *
 * @param {View} view
 */
export function drawGround({ scene, axes }) {
  const { shape, sketch } = scene;
  if (sketch) return [elementOf(sketch.figure)];
  const patch = (/** @type {string} */ kind, /** @type {Cell} */ cell, /** @type {number} */ width) =>
    svg("polygon", { class: kind, points: outline(shape, width), ...at(shape, cell.spot) });
  const rim = scene.cells.filter((cell) => cell.ground.kind === "board").map((cell) => patch("rim", cell, UNIT + 6));
  const cells = scene.cells.map((cell) => {
    const { ground, spot } = cell;
    if (ground.kind === "table") return patch("bare", cell, UNIT - 14);
    if (ground.kind === "tile") {
      return svg("g", { class: `laid ${ground.tile.owner}`, ...at(shape, spot) }, drawFigure(ground.tile.figure));
    }
    const shades = shape === "hex" ? 3 : 2;
    return patch(`square shade-${(((spot[0] + spot[1]) % shades) + shades) % shades}`, cell, UNIT - 2);
  });
  const labels = axes.map(({ spot, name, towards }) => {
    // A label leans towards its row or column, which tells which one it names where both start together.
    const here = centre(shape, spot);
    const named = centre(shape, towards);
    const lean = shape === "hex" ? 0.2 : 0.25;
    return svg(
      "text",
      { class: "axis", x: here.x + (named.x - here.x) * lean, y: here.y + (named.y - here.y) * lean },
      name,
    );
  });
  return [...rim, ...cells, ...labels];
}
