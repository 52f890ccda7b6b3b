// Playing with a mouse or a finger: clicks, dragging a piece from the board or from the hand, and panning the table.

import { find } from "../dom.js";
import { clickCell, enter, pickFromHand } from "../model/actions.js";
import { heldCell, heldHand, sameClick, targetAt } from "./geometry.js";
import { drawPiece } from "./pieces.js";

/** @import { Cell, Hand, Piece } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Board } from "./board.js" */

/** A pointer that moves less than this many pixels has clicked. A pan must be meant, since it loses the click. */
const DRAG_PIXELS = 5;
const PAN_PIXELS = 10;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {PointerEvent} latest
 * @property {Cell} [cell] Where it began, if on a cell.
 * @property {Hand} [hand] Where it began, if in a hand.
 * @property {Piece | null} piece What it may drag. Without one it may drag the table.
 * @property {boolean} hasClicked Whether the press itself counted as the click.
 * @property {boolean} isDragging
 */

export class Pointer {
  #session;
  #board;
  #dragged = find("dragged", SVGGElement);
  /** @type {Press | null} */
  #press = null;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    addEventListener("pointerdown", (event) => event.isPrimary && event.button === 0 && this.#down(event));
    addEventListener("pointermove", (event) => event.isPrimary && this.#move(event));
    addEventListener("pointerup", (event) => event.isPrimary && this.#up(event));
    addEventListener("pointercancel", () => {
      this.release();
      board.pointAt(null);
    });
    // Only the keyboard makes a click with no count.
    addEventListener("click", (event) => event.detail === 0 && this.#pick(this.#handAt(event.target)));
    board.element.addEventListener("pointerleave", () => this.#press || board.pointAt(null));
    // A swipe scrolls the page, unless it drags a piece, pinches, or pans a view that the player has adjusted.
    const onTouch = (/** @type {TouchEvent} */ event) => {
      const { isFree, isAdjusted } = board.camera;
      if (event.cancelable && (this.#press?.piece || isAdjusted || (isFree && event.touches.length > 1))) {
        event.preventDefault();
      }
    };
    board.element.addEventListener("touchstart", onTouch, { passive: false });
    // A click must not give the board the focus, or the arrow keys would no longer step through the game.
    board.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const focused = document.activeElement;
      if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
    });
    board.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (this.#press?.start.pointerType === "touch") return;
      this.release();
      session.change(() => ({ entered: [] }));
    });
  }

  /** Ends the press without a click or a drop. */
  release() {
    this.#press = null;
    this.#dragged.replaceChildren();
    this.#board.element.classList.remove("dragging", "panning");
  }

  /**
   * The hand that holds this element, if a person may play from it.
   *
   * @param {EventTarget | null} target
   */
  #handAt(target) {
    const { view, isPersonsTurn } = this.#session;
    const index = target instanceof Element && target.closest("[data-hand]")?.getAttribute("data-hand");
    const hand = index ? view.scene.hands[Number(index)] : undefined;
    const isOwn = isPersonsTurn && hand?.side === view.scene.to_move && hand.count > 0;
    return isOwn && (hand.choice === null || view.starts.includes(hand.choice)) ? hand : undefined;
  }

  /** @param {Hand | undefined} hand */
  #pick(hand) {
    const choice = hand?.choice ?? null;
    if (choice !== null) this.#session.change(() => pickFromHand(this.#session, choice));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const hand = this.#handAt(event.target);
    if (!hand && !(event.target instanceof Node && this.#board.element.contains(event.target))) return;
    // What is under a finger is replaced at the next drawing, and some browsers would lose the finger with it.
    this.#board.element.setPointerCapture(event.pointerId);
    const begun = { start: event, latest: event, isDragging: false };
    if (hand) {
      const hasClicked = hand !== heldHand(this.#session.view.scene);
      this.#press = { ...begun, hand, piece: hand.piece, hasClicked };
      if (hasClicked) this.#pick(hand);
      return;
    }
    const cell = this.#board.cellUnder(event);
    const piece = cell ? this.#liftable(cell) : null;
    const isHeld = !!cell && cell === heldCell(this.#session.view.scene);
    // A finger cannot hover, so its press only previews, and lifting it plays. A press that may pan waits too.
    const hasClicked = !isHeld && (!!piece || (event.pointerType !== "touch" && !this.#board.camera.isFree));
    this.#press = { ...begun, cell, piece, hasClicked };
    this.#board.pointAt(cell?.spot ?? null);
    if (hasClicked) clickCell(this.#session, cell?.spot ?? null);
  }

  /**
   * The piece that a press on this cell would pick up, or holds already.
   *
   * @param {Cell} cell
   */
  #liftable(cell) {
    const { view, isPersonsTurn } = this.#session;
    if (!isPersonsTurn || targetAt(view.scene, cell.spot)?.turn) return null;
    const mayStart = view.starts.some((click) => sameClick(click, cell.spot));
    return mayStart || targetAt(view.scene, cell.spot) || cell === heldCell(view.scene) ? cell.piece : null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const board = this.#board;
    if (!press && !(event.target instanceof Node && board.element.contains(event.target))) return;
    const isPanning = press?.isDragging && !press.piece;
    board.pointAt(isPanning ? null : (board.cellUnder(event)?.spot ?? null));
    if (!press || !(press.piece || board.camera.isFree)) return;
    if (!press.isDragging) {
      const distance = Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY);
      if (distance < (press.piece ? DRAG_PIXELS : PAN_PIXELS)) return;
      const isUpright = Math.abs(event.clientY - press.start.clientY) > Math.abs(event.clientX - press.start.clientX);
      if (event.pointerType === "touch" && isUpright && !press.piece && !board.camera.isAdjusted) return;
      press.isDragging = true;
      if (press.piece) this.#dragged.replaceChildren(drawPiece(press.piece));
      board.element.classList.add(press.piece ? "dragging" : "panning");
    }
    if (!press.piece) board.drag(press.latest, event);
    press.latest = event;
    const { x, y } = board.pointOf(event);
    this.#dragged.setAttribute("transform", `translate(${x} ${y})`);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press) return;
    const cell = this.#board.cellUnder(event);
    const staysPut = sameClick(cell?.spot, press.cell?.spot);
    this.release();
    if (event.pointerType === "touch") this.#board.pointAt(null);
    if (press.isDragging) {
      if (press.piece && cell && !staysPut) this.#session.change(() => this.#drop(press, cell));
    } else if (staysPut && !press.hasClicked) {
      if (press.hand) this.#pick(press.hand);
      else clickCell(this.#session, cell?.spot ?? null);
    }
  }

  /**
   * A drop that is not legal does nothing, and the piece stays picked up.
   *
   * @param {Press} press
   * @param {Cell} cell
   */
  #drop(press, cell) {
    const { scene } = this.#session.view;
    const held = heldCell(scene);
    const puts = (/** @type {[unknown, Piece]} */ [, piece]) => piece.title === press.piece?.title;
    const target = targetAt(scene, cell.spot);
    const fits = press.cell ? sameClick(held?.spot, press.cell.spot) : !held && target?.preview.some(puts);
    if (!fits || !target) return null;
    this.#board.droppedOn = cell.spot;
    return enter(this.#session, cell.spot);
  }
}
