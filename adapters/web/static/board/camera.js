// Which part of the table is in view. For a boardless game the camera follows the layout: it moves only when it
// must, and then glides. The player may also zoom and pan.

import { button, part } from "../dom.js";
import { UNIT, centre, clamp } from "./geometry.js";

/** @import { View } from "../types.js" */
/** @import { Point } from "./geometry.js" */
/** @typedef {{x: number, y: number, size: number}} Frame A square, by its centre and its side. */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** The side of the board's `viewBox`. */
const VIEW_BOX = 1000;
const SMALLEST = { board: 0, loose: 4.5 * UNIT, boardless: 7 * UNIT, free: 7 * UNIT };
/** How much of the table must show round the centre of a cell. */
const REACH = { board: 0.8 * UNIT, loose: 0.75 * UNIT, boardless: 0.6 * UNIT, free: 0.6 * UNIT };
const CLOSEST = 3 * UNIT;
const BUTTON_ZOOM = 1.4;
/** The share of a boardless layout's height that is kept free below it, for the zoom buttons. */
const FOOT = 0.08;

/** @param {View["scene"]["layout"]} layout */
const grows = (layout) => layout === "boardless" || layout === "free";

/**
 * The box round every cell and label.
 *
 * @param {View} view
 * @returns {Box}
 */
function boxOf({ scene, axes }) {
  const spots = [...scene.cells.map((cell) => cell.spot), ...(scene.sketch?.corners ?? [])];
  const discs = [
    ...spots.map((spot) => ({ ...centre(scene.shape, spot), reach: REACH[scene.layout] })),
    ...axes.map(({ spot }) => ({ ...centre(scene.shape, spot), reach: 0.25 * UNIT })),
  ];
  const top = Math.min(...discs.map(({ y, reach }) => y - reach));
  const bottom = Math.max(...discs.map(({ y, reach }) => y + reach));
  return {
    left: Math.min(...discs.map(({ x, reach }) => x - reach)),
    right: Math.max(...discs.map(({ x, reach }) => x + reach)),
    top,
    bottom: bottom + (grows(scene.layout) ? FOOT * (bottom - top) : 0),
  };
}

/**
 * The frame that shows all of a box. `old` is kept if it still does, unless it has become far too wide.
 *
 * @param {Box} box
 * @param {View["scene"]["layout"]} layout
 * @param {Frame | null} old
 * @returns {Frame}
 */
function frameFor({ left, right, top, bottom }, layout, old) {
  const needed = Math.max(right - left, bottom - top);
  const isBoardless = grows(layout);
  if (isBoardless && old && old.size < Math.max(SMALLEST.boardless + 1, needed * 1.7)) {
    const half = old.size / 2;
    if (left >= old.x - half && right <= old.x + half && top >= old.y - half && bottom <= old.y + half) return old;
  }
  // Room to grow, so that the next few moves need no glide.
  const size = Math.max(SMALLEST[layout], needed + (isBoardless ? UNIT : 0));
  return { x: (left + right) / 2, y: (top + bottom) / 2, size };
}

export class Camera {
  /** Whether the player may zoom and pan. */
  isFree = false;
  onMove = () => {};
  #element;
  /** @type {Box} */
  #box = { left: 0, right: 0, top: 0, bottom: 0 };
  /**
   * The frame that shows everything.
   *
   * @type {Frame}
   */
  #whole = { x: 0, y: 0, size: VIEW_BOX };
  /**
   * The player's own frame, until they ask for the whole layout again.
   *
   * @type {Frame | null}
   */
  #chosen = null;

  /** @param {SVGElement} element */
  constructor(element) {
    this.#element = element;
    button("zoom-in").onclick = () => this.zoom(BUTTON_ZOOM, this.frame, true);
    button("zoom-out").onclick = () => this.zoom(1 / BUTTON_ZOOM, this.frame, true);
    button("zoom-fit").onclick = () => {
      this.#chosen = null;
      this.#aim(true);
    };
  }

  /** Whether the player has zoomed or panned. */
  get isAdjusted() {
    return !!this.#chosen;
  }

  get frame() {
    return this.#chosen ?? this.#whole;
  }

  /**
   * @param {View} view
   * @param {boolean} isSameGame
   */
  follow(view, isSameGame) {
    const { layout } = view.scene;
    this.isFree = grows(layout);
    this.#box = boxOf(view);
    this.#whole = frameFor(this.#box, layout, isSameGame ? this.#whole : null);
    this.#chosen = isSameGame && this.#chosen ? this.#limited(this.#chosen) : null;
    part("zoom").hidden = !this.isFree;
    this.#aim(isSameGame);
  }

  /**
   * Moves and widens the player's own frame just enough to show the cells at these points.
   *
   * @param {Point[]} points
   */
  reveal(points) {
    if (!this.#chosen || points.length === 0) return;
    const [across, down] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const span = (/** @type {number[]} */ values) => Math.max(...values) - Math.min(...values) + 2 * REACH.boardless;
    const size = Math.max(this.#chosen.size, span(across), span(down));
    const slack = size / 2 - REACH.boardless;
    const near = (/** @type {number} */ own, /** @type {number[]} */ values) =>
      clamp(own, Math.max(...values) - slack, Math.min(...values) + slack);
    this.#choose({ x: near(this.#chosen.x, across), y: near(this.#chosen.y, down), size }, true);
  }

  /**
   * @param {number} factor Above 1 it zooms in.
   * @param {Point} fixed The point of the table that keeps its place on the screen.
   */
  zoom(factor, fixed, glides = false) {
    const { x, y, size: old } = this.frame;
    const size = clamp(old / factor, CLOSEST, 2 * this.#whole.size);
    this.#choose(
      { x: fixed.x + ((x - fixed.x) * size) / old, y: fixed.y + ((y - fixed.y) * size) / old, size },
      glides,
    );
  }

  /**
   * Drags the table by these fractions of the board's side.
   *
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { x, y, size } = this.frame;
    this.#choose({ x: x - right * size, y: y - down * size, size }, false);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} glides
   */
  #choose(frame, glides) {
    this.#chosen = this.#limited(frame);
    this.#aim(glides);
  }

  /**
   * The layout can never be lost from view.
   *
   * @param {Frame} frame
   */
  #limited({ x, y, size }) {
    const { left, right, top, bottom } = this.#box;
    return { x: clamp(x, left, right), y: clamp(y, top, bottom), size };
  }

  /** @param {boolean} glides */
  #aim(glides) {
    const { x, y, size } = this.frame;
    this.#element.classList.toggle("glides", glides);
    this.#element.style.transform = `scale(${VIEW_BOX / size}) translate(${-x}px, ${-y}px)`;
    button("zoom-fit").classList.toggle("idle", !this.#chosen);
    this.onMove();
  }
}
