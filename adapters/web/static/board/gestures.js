// Zooming the table with a wheel or two fingers. One finger or the mouse pans it: see pointer.js.

import { clamp } from "./geometry.js";

/** @import { Board } from "./board.js" */

/** How far a wheel must turn, in pixels, to double the size. A pinch on a touchpad sends much smaller steps. */
const WHEEL_DOUBLING = 400;
const TOUCHPAD_DOUBLING = 70;
const LINE_PIXELS = 30;

/** @param {MouseEvent[]} fingers */
function gripOf([one, other]) {
  return {
    clientX: (one.clientX + other.clientX) / 2,
    clientY: (one.clientY + other.clientY) / 2,
    span: Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)),
  };
}

/** @param {Board} board */
export function addGestures(board) {
  const { element, camera } = board;
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();

  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (!camera.isFree) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    const doublings = -pixels / (event.ctrlKey ? TOUCHPAD_DOUBLING : WHEEL_DOUBLING);
    camera.zoom(2 ** clamp(doublings, -0.5, 0.5), board.pointOf(event));
  };
  element.addEventListener("wheel", onWheel, { passive: false });

  element.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch" || !camera.isFree) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = [...fingers.values()];
    fingers.set(event.pointerId, event);
    if (fingers.size !== 2) return;
    const old = gripOf(before);
    const grip = gripOf([...fingers.values()]);
    board.drag(old, grip);
    camera.zoom(grip.span / old.span, board.pointOf(grip));
  });
  addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
  addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
}
