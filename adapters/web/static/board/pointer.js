// Playing with a mouse or a finger: clicks, and dragging a piece from the board or from the hand.

import { find, svg } from "../dom.js";
import { clickCell, enter } from "../model/actions.js";
import { heldCell, sameClick, targetAt } from "./geometry.js";
import { drawPiece } from "./pieces.js";

/** @import { Cell, Piece } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Board } from "./board.js" */

/** A pointer that moves less than this many pixels has clicked, not dragged. */
const DRAG_PIXELS = 5;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {Cell | undefined} cell Where it began, unless in a hand.
 * @property {Piece | null} piece What it may drag.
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
    addEventListener("pointercancel", () => this.#release());
    board.element.addEventListener("pointerleave", () => this.#press || board.pointAt(null));
    // A click must not give the board the focus, or the arrow keys would no longer step through the game.
    board.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const focused = document.activeElement;
      if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
    });
    board.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (this.#press?.start.pointerType === "touch") return;
      this.#release();
      session.change(() => ({ entered: [] }));
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { view, isPersonsTurn } = this.#session;
    const { scene } = view;
    if (!(event.target instanceof Element)) return;
    const hand = scene.hands[Number(event.target.closest("[data-hand]")?.getAttribute("data-hand") ?? -1)];
    if (hand?.side === scene.to_move && hand.count > 0 && isPersonsTurn) {
      this.#press = { start: event, cell: undefined, piece: hand.piece, hasClicked: true, isDragging: false };
    }
    if (!this.#board.element.contains(event.target)) return;
    // The cell under a finger is replaced at the next drawing, and some browsers would lose the finger with it.
    this.#board.element.setPointerCapture(event.pointerId);
    const cell = this.#board.cellUnder(event);
    const target = cell && targetAt(scene, cell.spot);
    const isHeld = !!cell && cell === heldCell(scene);
    const isOwn = cell?.piece?.kind === "stack" || cell?.piece?.side === scene.to_move;
    const piece = isPersonsTurn && isOwn && !target?.turn ? (cell?.piece ?? null) : null;
    // A finger cannot hover, so its press only previews, and lifting it plays.
    const hasClicked = !isHeld && (event.pointerType !== "touch" || !!piece);
    this.#press = { start: event, cell, piece, hasClicked, isDragging: false };
    this.#board.pointAt(cell?.spot ?? null);
    if (hasClicked) clickCell(this.#session, cell?.spot ?? null);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    const board = this.#board;
    if (!press && !(event.target instanceof Node && board.element.contains(event.target))) return;
    board.pointAt(board.cellUnder(event)?.spot ?? null);
    if (!press?.piece) return;
    const { scene } = this.#session.view;
    if (!press.isDragging) {
      const distance = Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY);
      if (distance < DRAG_PIXELS) return;
      press.isDragging = true;
      this.#dragged.replaceChildren(svg("g", {}, drawPiece(scene.shape, press.piece, press.cell?.name)));
      board.element.classList.add("dragging");
    }
    const { x, y } = board.pointOf(event);
    this.#dragged.setAttribute("transform", `translate(${x} ${y})`);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press) return;
    const cell = this.#board.cellUnder(event);
    const staysPut = sameClick(cell?.spot, press.cell?.spot);
    this.#release();
    if (event.pointerType === "touch") this.#board.pointAt(null);
    if (staysPut && !press.hasClicked && !press.isDragging) clickCell(this.#session, cell?.spot ?? null);
    else if (!staysPut && press.isDragging && cell) this.#session.change(() => this.#drop(press, cell));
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
    // From the hand, tiles go on the bare table and counters on anything else.
    const fits = press.cell
      ? sameClick(held?.spot, press.cell.spot)
      : !held && !cell.piece && (press.piece?.kind === "tile") === (cell.ground.kind === "table");
    if (!fits || !targetAt(scene, cell.spot)) return null;
    this.#board.droppedOn = cell.spot;
    return enter(this.#session, cell.spot);
  }

  #release() {
    this.#press = null;
    this.#dragged.replaceChildren();
    this.#board.element.classList.remove("dragging");
  }
}
