// Playing by keyboard: while the board has the focus, the arrow keys move a cursor and Enter clicks.

import { cellId } from "./board.js";
import { clickCell } from "./clicks.js";
import { centre, heldHand, spotsOf } from "./geometry.js";

/** @import { Scene, Shape, Spot } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Board } from "./board.js" */

/** @type {Record<string, Spot | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Spot[]} spots
 * @param {(spot: Spot) => number} cost
 * @returns {Spot | undefined}
 */
const cheapest = (spots, cost) => [...spots].sort((one, other) => cost(one) - cost(other))[0];

/**
 * The next cell along the rank or file, or else the nearest one that lies that way.
 *
 * @param {Scene} scene
 * @param {Spot} from
 * @param {Spot} direction
 */
function step({ cells }, from, [dx, dy]) {
  const along = (/** @type {Spot} */ [x, y]) => (x - from[0]) * dx + (y - from[1]) * dy;
  const aside = (/** @type {Spot} */ [x, y]) => Math.abs((x - from[0]) * dy + (y - from[1]) * dx);
  const ahead = cells.map((cell) => cell.spot).filter((spot) => along(spot) > 0);
  return cheapest(ahead, (spot) => along(spot) + 100 * aside(spot)) ?? from;
}

/**
 * @param {Shape} shape
 * @param {Spot[]} spots
 * @param {Spot | undefined} wanted Their middle if not given.
 */
function nearest(shape, spots, wanted) {
  const mean = (/** @type {0 | 1} */ axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  const { x, y } = centre(shape, wanted ?? [mean(0), mean(1)]);
  return cheapest(spots, (spot) => Math.hypot(centre(shape, spot).x - x, centre(shape, spot).y - y));
}

/**
 * @param {Session} session
 * @param {Board} board
 */
export function addCursor(session, board) {
  /** @type {Spot | undefined} */
  let cursor;
  /** @type {Scene | undefined} */
  let shown;

  function show() {
    if (document.activeElement !== board.element) return;
    const { scene } = session.view;
    // A piece that has just been taken from the hand appears on a cell where it may go.
    const isTaken = scene !== shown && !!heldHand(scene);
    const spots = isTaken ? spotsOf(scene.targets.map(({ click }) => click)) : scene.cells.map(({ spot }) => spot);
    cursor = nearest(scene.shape, spots, cursor);
    shown = scene;
    if (!cursor) return;
    if (isTaken) board.camera.reveal([centre(scene.shape, cursor)]);
    board.element.querySelector(".cursor")?.classList.remove("cursor");
    document.getElementById(cellId(cursor))?.classList.add("cursor");
    board.element.setAttribute("aria-activedescendant", cellId(cursor));
    board.pointAt(cursor);
  }

  board.element.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    if (!cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      cursor = step(session.view.scene, cursor, direction);
      board.camera.reveal([centre(session.view.scene.shape, cursor)]);
    } else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) clickCell(session, cursor);
    event.preventDefault();
    show();
  });
  board.element.addEventListener("focus", show);
  board.element.addEventListener("blur", () => board.pointAt(null));
  session.watch(show);
}
