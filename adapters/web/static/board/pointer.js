// Playing with a mouse or a finger: clicks, dragging a piece from the board or from the hand, and panning the table.
// No move is made before the pointer is lifted, and none by a gesture that may have meant something else.

import { find } from "../dom.js";
import { showNotice } from "../panels/status.js";
import { clickCell, clickHand, dropOn, putBack, takeUp } from "./clicks.js";
import { heldCell, heldHand, sameClick, targetAt } from "./geometry.js";
import { drawPiece } from "./pieces.js";
import { HOLD_MS, Press, distance } from "./press.js";

/** @import { Cell, Hand, Piece } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Board } from "./board.js" */

/** A drag is at least half a cell long, and a finger's at least this many pixels. A shorter one is a clumsy click. */
const TOUCH_DRAG_PIXELS = 20;

/**
 * A press, and what it began on.
 *
 * @typedef {object} Grip
 * @property {Press} press
 * @property {Cell} [cell]
 * @property {Hand} [hand]
 * @property {Piece | null} piece What it may drag.
 * @property {boolean} wasPicked Whether that piece was picked up before.
 * @property {boolean} hasPicked Whether this press has picked it up.
 * @property {string | null} waitedAt The position's key, if it was not the player's turn.
 * @property {"dragging" | "panning" | "scrolling"} [motion]
 */

export class Pointer {
  #session;
  #board;
  #dragged = find("dragged", SVGGElement);
  /** @type {Grip | null} */
  #grip = null;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    // A second finger makes it a pinch.
    addEventListener("pointerdown", (event) => (event.isPrimary ? this.#down(event) : this.#abandon()));
    addEventListener("pointermove", (event) => event.isPrimary && this.#move(event));
    addEventListener("pointerup", (event) => event.isPrimary && this.#up(event));
    addEventListener("pointercancel", () => this.#abandon());
    // Only the keyboard makes a click with no count.
    addEventListener("click", (event) => event.detail === 0 && this.#pickByKey(this.#handAt(event.target)));
    board.element.addEventListener("pointerleave", () => this.#grip || board.pointAt(null));
    board.element.addEventListener("touchstart", (event) => this.#onTouch(event), { passive: false });
    // A click must not give the board the focus, or the arrow keys would no longer step through the game.
    board.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const focused = document.activeElement;
      if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
    });
    board.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (this.#grip?.press.isTouch) return;
      this.#release();
      session.change(() => ({ entered: [] }));
    });
  }

  /**
   * The browser scrolls the page, unless the finger is on a piece, pinches, or pans a view that has been adjusted.
   *
   * @param {TouchEvent} event
   */
  #onTouch(event) {
    const { isFree, isAdjusted } = this.#board.camera;
    // Such a touch only stops the page, which is still gliding from a swipe.
    if (!event.cancelable) this.#abandon();
    else if (this.#grip?.piece || isAdjusted || (isFree && event.touches.length > 1)) event.preventDefault();
  }

  #release() {
    this.#grip = null;
    this.#dragged.replaceChildren();
    this.#board.element.classList.remove("dragging", "panning", "scrolling");
  }

  /** Ends the press, and leaves the turn as it was before. */
  #abandon() {
    if (this.#grip) this.#unpick(this.#grip);
    this.#release();
    this.#board.pointAt(null);
  }

  /** @param {EventTarget | null} target */
  #handAt(target) {
    const index = target instanceof Element && target.closest("[data-hand]")?.getAttribute("data-hand");
    return index ? this.#session.view.scene.hands[Number(index)] : undefined;
  }

  /** @param {Hand | undefined} hand */
  #pickByKey(hand) {
    if (!hand) return;
    const goesOn = !!this.#pieceIn(hand) && hand !== heldHand(this.#session.view.scene);
    clickHand(this.#session, hand);
    if (goesOn) this.#board.element.focus();
  }

  /** @param {Grip} grip */
  #click({ hand, cell }) {
    if (hand) clickHand(this.#session, hand);
    else clickCell(this.#session, cell?.spot ?? null);
  }

  /** @param {Grip} grip */
  #pick(grip) {
    if (!grip.piece || grip.wasPicked || grip.hasPicked) return;
    grip.hasPicked = true;
    this.#click(grip);
  }

  /** @param {Grip} grip */
  #unpick(grip) {
    if (grip.hasPicked) putBack(this.#session, grip.cell?.spot ?? grip.hand?.choice);
    grip.hasPicked = false;
  }

  /**
   * The piece that may be taken from this hand.
   *
   * @param {Hand} hand
   */
  #pieceIn({ side, count, choice, piece }) {
    const { view, isPersonsTurn } = this.#session;
    const isOwn = isPersonsTurn && side === view.scene.to_move && count > 0;
    return isOwn && (choice === null || view.starts.includes(choice)) ? piece : null;
  }

  /**
   * The piece that a press on this cell would pick up, or holds already.
   *
   * @param {Cell | undefined} cell
   */
  #pieceOn(cell) {
    const { view, isPersonsTurn } = this.#session;
    if (!cell || !isPersonsTurn || targetAt(view.scene, cell.spot)?.turn) return null;
    const mayStart = view.starts.some((click) => sameClick(click, cell.spot));
    return mayStart || targetAt(view.scene, cell.spot) || cell === heldCell(view.scene) ? cell.piece : null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { view, key, isPersonsTurn } = this.#session;
    const board = this.#board;
    const hand = this.#handAt(event.target);
    if (event.button !== 0 || !(hand || (event.target instanceof Node && board.element.contains(event.target)))) return;
    // What is under a finger is replaced at the next drawing, and some browsers would lose the finger with it.
    board.element.setPointerCapture(event.pointerId);
    const cell = hand ? undefined : board.cellUnder(event);
    const grip = {
      press: new Press(event),
      cell,
      hand,
      piece: hand ? this.#pieceIn(hand) : this.#pieceOn(cell),
      wasPicked: hand ? hand === heldHand(view.scene) : !!cell && cell === heldCell(view.scene),
      hasPicked: false,
      waitedAt: isPersonsTurn ? null : key,
    };
    this.#grip = grip;
    board.pointAt(cell?.spot ?? null);
    if (grip.press.isTouch) setTimeout(() => grip === this.#grip && !grip.press.hasMoved && this.#pick(grip), HOLD_MS);
    else this.#pick(grip);
  }

  /**
   * Where the table can be panned, a finger drags a piece on it only after holding it.
   *
   * @param {Grip} grip
   * @returns {Grip["motion"]}
   */
  #motionOf({ press, piece, hand, wasPicked }) {
    const { isFree, isAdjusted } = this.#board.camera;
    if (piece && (hand || !isFree || !press.isTouch || press.wasHeld || wasPicked)) return "dragging";
    if (hand || !isFree) return undefined;
    return press.isTouch && press.isUpright && !isAdjusted ? "scrolling" : "panning";
  }

  /** @param {Grip} grip */
  #setOff(grip) {
    grip.motion = this.#motionOf(grip);
    if (grip.motion) this.#board.element.classList.add(grip.motion);
    if (grip.motion === "dragging" && grip.piece) {
      this.#pick(grip);
      if (grip.cell) takeUp(this.#session, grip.cell.spot);
      this.#dragged.replaceChildren(drawPiece(grip.piece));
    } else if (grip.piece) {
      this.#unpick(grip);
      if (!this.#board.camera.isAdjusted) this.#tell("To drag a piece, hold it until it lifts");
    }
  }

  /** @param {string} text Shown once the turn has been put back as it was. */
  #tell(text) {
    this.#session.update(() => (showNotice(text), null));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const grip = this.#grip;
    const board = this.#board;
    if (!grip && !(event.target instanceof Node && board.element.contains(event.target))) return;
    const spot = board.cellUnder(event)?.spot ?? null;
    if (!grip) return board.pointAt(spot);
    const { press } = grip;
    const before = press.hasMoved ? press.latest : press.start;
    press.follow(event, String(spot));
    if (press.hasMoved && before === press.start) this.#setOff(grip);
    board.pointAt(grip.motion === "dragging" || !grip.motion ? spot : null);
    if (grip.motion === "panning") board.drag(before, event);
    // The browser scrolls by itself, unless the finger came down on a piece.
    if (grip.motion === "scrolling" && grip.piece) scrollBy(0, before.clientY - event.clientY);
    const { x, y } = board.pointOf(event);
    this.#dragged.setAttribute("transform", `translate(${x} ${y})`);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const grip = this.#grip;
    if (!grip) return;
    const { press, piece, motion, waitedAt } = grip;
    const board = this.#board;
    const cell = board.cellUnder(event);
    press.follow(event, String(cell?.spot ?? null));
    this.#release();
    if (press.isTouch) board.pointAt(null);
    // The engine has moved meanwhile, so the press was aimed at another position.
    if (motion === "panning" || motion === "scrolling" || (waitedAt ?? this.#session.key) !== this.#session.key) return;
    const staysPut = sameClick(cell?.spot, grip.cell?.spot);
    const isShort =
      distance(press.start, event) < Math.max(board.cellPixels / 2, press.isTouch ? TOUCH_DRAG_PIXELS : 0);
    if (piece && (isShort || (cell && staysPut))) {
      if (!grip.hasPicked && !(motion && grip.wasPicked)) this.#click(grip);
    } else if (piece) this.#drop(grip, cell);
    else if (staysPut && (isShort || !press.isTouch)) this.#click(grip);
  }

  /**
   * @param {Grip} grip
   * @param {Cell | undefined} cell
   */
  #drop(grip, cell) {
    const source = grip.cell?.spot ?? grip.hand;
    if (cell && source && grip.motion && grip.press.isAimed) {
      this.#board.droppedOn = cell.spot;
      dropOn(this.#session, source, cell.spot);
    } else {
      this.#unpick(grip);
      if (cell) this.#tell("To drop a piece, rest it on its cell for a moment");
    }
  }
}
