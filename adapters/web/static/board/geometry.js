// Where cells lie on the page, and finding things in a scene.

/** @import { Click, Scene, Shape, Spot } from "../types.js" */
/** @typedef {{x: number, y: number}} Point */

/** The distance between the centres of neighbouring cells. */
export const UNIT = 100;

/**
 * @param {Shape} shape
 * @param {Spot} spot
 * @returns {Point}
 */
export function centre(shape, [x, y]) {
  if (shape === "round") return { x, y: -y };
  return shape === "hex" ? { x: (x - y / 2) * UNIT, y: -y * UNIT * Math.sqrt(0.75) } : { x: x * UNIT, y: -y * UNIT };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Point[]} points */
export const pointList = (points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/**
 * The corners of a cell that is `width` across, round the origin.
 *
 * @param {Shape} shape
 * @param {number} width
 */
export function outline(shape, width) {
  const sides = { square: 4, hex: 6, round: 32 }[shape];
  const radius = width / 2 / Math.cos(Math.PI / sides);
  const corner = (/** @type {number} */ index) => {
    const angle = ((2 * index + 1) * Math.PI) / sides;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  };
  return pointList(Array.from({ length: sides }, (_, index) => corner(index)));
}

/**
 * The attribute that puts an element on a cell.
 *
 * @param {Shape} shape
 * @param {Spot} spot
 */
export function at(shape, spot) {
  return { transform: `translate(${pointList([centre(shape, spot)])})` };
}

/**
 * @param {Click | null | undefined} one
 * @param {Click | null | undefined} other
 */
export const sameClick = (one, other) => String(one) === String(other);

/** @param {Click[]} clicks */
export const spotsOf = (clicks) => clicks.filter((click) => Array.isArray(click));

/**
 * @param {Scene} scene
 * @param {Click} click
 */
export const cellAt = (scene, click) => scene.cells.find((cell) => sameClick(cell.spot, click));

/**
 * @param {Scene} scene
 * @param {Click} click
 */
export const targetAt = (scene, click) => scene.targets.find((target) => sameClick(target.click, click));

/**
 * The cell of the piece that the player has picked up, if any.
 *
 * @param {Scene} scene
 */
export function heldCell(scene) {
  return scene.entered
    .map((click) => cellAt(scene, click))
    .reverse()
    .find((cell) => cell?.piece);
}

/**
 * The hand from which the player has picked a piece, if any.
 *
 * @param {Scene} scene
 */
export function heldHand({ hands, entered, to_move }) {
  return hands.find(({ side, choice }) => side === to_move && choice !== null && entered.includes(choice));
}
