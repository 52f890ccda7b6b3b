// The board: it draws the session's scene in layers, and shows each move as a movement.

import { find, redraw, svg } from "../dom.js";
import { markOf } from "../model/score.js";
import { positionKey } from "../model/session.js";
import { aim, frameFor } from "./camera.js";
import { UNIT, at, cellAt, centre, heldCell, outline, sameClick, targetAt } from "./geometry.js";
import { adviceMarks, badge, marksAbove, marksBelow, previewMarks } from "./marks.js";
import { drawGround, drawPiece } from "./pieces.js";

/** @import { Cell, Scene, Spot, Turn, View } from "../types.js" */
/** @import { Session } from "../model/session.js" */

const MOVE_MS = 180;

/** @param {string} id */
const layer = (id) => find(id, SVGGElement);

/** @param {Spot} spot */
export const cellId = (spot) => `cell-${spot.join("_")}`;

/** @param {Cell} cell */
function describe({ name, ground, piece }) {
  const under = ground.kind === "tile" ? `${ground.side} tile` : "";
  const over = piece && (piece.kind === "stack" ? `stack of ${piece.height}` : `${piece.side} ${piece.kind}`);
  return [name, under, over ?? "empty"].filter(Boolean).join(", ");
}

export class Board {
  element = find("board", SVGSVGElement);
  /**
   * The cell to which the player has just dragged a piece, which therefore needs no movement.
   *
   * @type {Spot | null}
   */
  droppedOn = null;
  #session;
  /** @type {View | null} */
  #view = null;
  #key = "";
  #game = "";
  /** @type {import("./camera.js").Frame | null} */
  #frame = null;
  /** @type {Map<string, Element>} */
  #pieces = new Map();
  /** @type {Spot | null} */
  #pointed = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.onBusy = (isBusy) => this.element.setAttribute("aria-busy", String(isBusy));
    session.watch(() => this.#draw());
  }

  #draw() {
    const session = this.#session;
    const { view, state, key, isPersonsTurn } = session;
    const { scene } = view;
    if (view !== this.#view) {
      const game = positionKey(state.line, 0);
      const isSameGame = game === this.#game;
      const isNextMove = isSameGame && state.ply > 0 && positionKey(state.line, state.ply - 1) === this.#key;
      this.#frame = frameFor(view, isSameGame ? this.#frame : null);
      aim(layer("camera"), this.#frame, isSameGame);
      this.element.dataset.layout = scene.layout;
      redraw(layer("ground"), drawGround(view));
      redraw(layer("below"), marksBelow(scene));
      this.#drawPieces(scene);
      if (isNextMove && this.#view && scene.last) this.#animate(this.#view.scene, scene.last);
      if (key !== this.#key) this.advise([]);
      [this.#view, this.#key, this.#game, this.droppedOn] = [view, key, game, null];
    }
    const mark = markOf(state.line, state.ply - 1, session.sideAt(state.ply - 1));
    redraw(layer("above"), [...marksAbove(scene, isPersonsTurn), ...badge(scene, mark)]);
    this.#drawCells(scene, isPersonsTurn);
    this.#drawPreview();
  }

  /** @param {Scene} scene */
  #drawPieces(scene) {
    const held = heldCell(scene);
    this.#pieces.clear();
    for (const cell of scene.cells) {
      if (!cell.piece) continue;
      const piece = drawPiece(scene.shape, cell.piece, cell.name);
      const holder = svg("g", { class: cell === held ? "held" : "", ...at(scene.shape, cell.spot) }, piece);
      this.#pieces.set(String(cell.spot), holder);
    }
    const pieces = layer("pieces");
    redraw(pieces, [...this.#pieces.values()]);
    [...this.#pieces.keys()].forEach((spot, index) => this.#pieces.set(spot, pieces.children[index]));
  }

  /**
   * The unseen top layer, which takes the clicks and tells screen readers what is where.
   *
   * @param {Scene} scene
   * @param {boolean} isPlayable
   */
  #drawCells(scene, isPlayable) {
    const targets = new Set(isPlayable ? scene.targets.map((target) => String(target.click)) : []);
    const points = outline(scene.shape, UNIT);
    const cells = scene.cells.map((cell) =>
      svg("polygon", {
        id: cellId(cell.spot),
        role: "button",
        "aria-label": describe(cell),
        "aria-disabled": String(!targets.has(String(cell.spot))),
        "data-name": cell.name,
        points,
        ...at(scene.shape, cell.spot),
      }),
    );
    redraw(layer("cells"), cells);
  }

  #drawPreview() {
    const { view, isPersonsTurn } = this.#session;
    const target = this.#pointed && isPersonsTurn ? targetAt(view.scene, this.#pointed) : undefined;
    const turn = target?.turn;
    layer("preview").replaceChildren(...(target ? previewMarks(view.scene, target) : []));
    const leaving = new Set(turn ? turn.effect.carried.map(([from]) => String(from)) : []);
    if (turn && leaving.size > 0) leaving.add(String(turn.effect.path[0]));
    for (const [spot, holder] of this.#pieces) holder.classList.toggle("leaving", leaving.has(spot));
  }

  /**
   * @param {Scene} before
   * @param {Turn} turn
   */
  #animate(before, { effect }) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const { shape } = before;
    const travel = (/** @type {Spot[]} */ path) => {
      const last = path[path.length - 1];
      const end = centre(shape, last);
      const steps = path
        .map((spot) => centre(shape, spot))
        .map(({ x, y }) => ({ translate: `${x - end.x}px ${y - end.y}px` }));
      const piece = this.#pieces.get(String(last))?.firstElementChild;
      piece?.animate(steps, { duration: MOVE_MS * (path.length - 1), easing: "ease-out" });
    };
    // The jumps that were entered one by one have been seen already.
    const held = heldCell(before)?.spot;
    const path = held && !sameClick(held, effect.path[0]) ? effect.path.slice(-2) : effect.path;
    if (path.length > 1 && !sameClick(this.droppedOn, path.at(-1))) travel(path);
    effect.carried.forEach(travel);
    for (const spot of effect.captured) {
      const piece = cellAt(before, spot)?.piece;
      if (!piece) continue;
      const fading = svg("g", at(shape, spot), drawPiece(shape, piece));
      layer("below").append(fading);
      fading.animate({ opacity: [1, 1, 0] }, 2.5 * MOVE_MS).onfinish = () => fading.remove();
    }
  }

  /**
   * Previews a click on this cell.
   *
   * @param {Spot | null} spot
   */
  pointAt(spot) {
    if (sameClick(spot, this.#pointed)) return;
    this.#pointed = spot;
    this.#drawPreview();
  }

  /** @param {Turn[]} turns Suggestions for the position shown, the best first. */
  advise(turns) {
    const { shape } = this.#session.view.scene;
    redraw(layer("advice"), turns.map((turn, rank) => adviceMarks(shape, turn, rank === 0)).reverse());
  }

  /**
   * Where a pointer is, in the board's own units.
   *
   * @param {MouseEvent} event
   */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(layer("camera").getScreenCTM()?.inverse());
  }

  /**
   * The cell under a pointer.
   *
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const id = document.elementFromPoint(clientX, clientY)?.id;
    return this.#session.view.scene.cells.find((cell) => cellId(cell.spot) === id);
  }
}
