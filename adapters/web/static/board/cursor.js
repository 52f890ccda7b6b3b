// Playing by keyboard: while the board has the focus, the arrow keys move a cursor and Enter clicks.

import { clickCell } from "../model/actions.js";
import { cellId } from "./board.js";
import { centre } from "./geometry.js";

/** @import { Scene, Spot } from "../types.js" */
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
 * @param {Scene} scene
 * @param {Spot | undefined} wanted The middle of the scene if not given.
 */
function nearestCell({ shape, cells }, wanted) {
  const spots = cells.map((cell) => cell.spot);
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

  function show() {
    if (document.activeElement !== board.element) return;
    cursor = nearestCell(session.view.scene, cursor);
    if (!cursor) return;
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
      board.camera.reveal(centre(session.view.scene.shape, cursor));
    } else if (event.key === "Enter" || event.key === " ") clickCell(session, cursor);
    else return;
    event.preventDefault();
    show();
  });
  board.element.addEventListener("focus", show);
  board.element.addEventListener("blur", () => board.pointAt(null));
  session.watch(show);
}
