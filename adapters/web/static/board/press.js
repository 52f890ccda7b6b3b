// What a press of a mouse button or a finger was meant to be, told from how far it went and how long it took.
// Times are those of the events, so a slow page reads a gesture as a fast one does.

/** @typedef {{clientX: number, clientY: number}} ScreenPoint */

/** A pointer that moves less than this many pixels has only slipped. */
const SLIP_PIXELS = 10;
/** A finger that stays this long where it came down has taken hold of what is there. */
export const HOLD_MS = 200;
/** A finger that stays this long on a cell before it is lifted has aimed at it. A flick or a swipe does not. */
const REST_MS = 120;

/**
 * @param {ScreenPoint} one
 * @param {ScreenPoint} other
 */
export const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export class Press {
  /** Whether it has ever gone farther than a slip. */
  hasMoved = false;
  /** Whether it rested before it moved. */
  wasHeld = false;
  #place = "";
  #arrivedAt = 0;

  /** @param {PointerEvent} start */
  constructor(start) {
    this.start = start;
    this.latest = start;
    this.isTouch = start.pointerType !== "mouse";
  }

  /**
   * @param {PointerEvent} event
   * @param {string} place Stands for what is under the pointer.
   */
  follow(event, place) {
    if (!this.hasMoved) this.wasHeld = event.timeStamp - this.start.timeStamp >= HOLD_MS;
    this.hasMoved ||= distance(event, this.start) >= SLIP_PIXELS;
    if (place !== this.#place) this.#arrivedAt = event.timeStamp;
    this.#place = place;
    this.latest = event;
  }

  /** Whether it was meant to end where it is. */
  get isAimed() {
    return !this.isTouch || this.wasHeld || this.latest.timeStamp - this.#arrivedAt >= REST_MS;
  }

  /** Whether it has gone more up or down than sideways. */
  get isUpright() {
    const { start, latest } = this;
    return Math.abs(latest.clientY - start.clientY) > Math.abs(latest.clientX - start.clientX);
  }
}
