// The board: it draws the session's scene in layers, and shows each move as a movement.

import { find, redraw, svg } from "../dom.js";
import { markOf } from "../model/score.js";
import { ROOT, positionKey } from "../model/tree.js";
import { Camera } from "./camera.js";
import { UNIT, at, cellAt, centre, heldCell, outline, sameClick, spotsOf, targetAt } from "./geometry.js";
import { adviceMarks, badge, fannedPile, marksAbove, marksBelow, previewMarks } from "./marks.js";
import { drawGround, drawPiece, drawPile } from "./pieces.js";

/** @import { Advice, Cell, Click, Scene, Spot, Turn, View } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { ScreenPoint } from "./press.js" */

const MOVE_MS = 180;

/** @param {string} id */
const layer = (id) => find(id, SVGGElement);

/** @param {Spot} spot */
export const cellId = (spot) => `cell-${spot.join("_")}`;

/** @param {Cell} cell */
function describe({ name, ground, piece, covered }) {
  const tile = ground.kind === "tile" ? ground.tile.title : "";
  const pile = piece ? [piece, ...[...covered].reverse()].map(({ title }) => title).join(" on ") : "empty";
  return [name, tile, pile].filter(Boolean).join(", ");
}

export class Board {
  element = find("board", SVGSVGElement);
  camera = new Camera(layer("camera"));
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
  /** @type {Map<string, Element>} */
  #pieces = new Map();
  /** @type {Click | null} */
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
      const game = positionKey(state.study, ROOT);
      const isSameGame = game === this.#game;
      const isNextMove = state.at !== ROOT && positionKey(state.study, session.node.parent) === this.#key;
      const arrival = scene.last?.effect.path.at(-1) ?? scene.last?.effect.placed.at(-1);
      this.camera.follow(view, isSameGame);
      if (arrival && key !== this.#key) this.camera.reveal([centre(scene.shape, arrival)]);
      this.element.dataset.layout = scene.layout;
      redraw(layer("ground"), drawGround(view));
      redraw(layer("below"), marksBelow(scene));
      this.#drawPieces(scene);
      if (isNextMove && this.#view && scene.last) this.#animate(this.#view.scene, scene.last);
      if (key !== this.#key) this.advise([]);
      this.#view = view;
      this.#key = key;
      this.#game = game;
      this.droppedOn = null;
    }
    const mark = markOf(session.node);
    redraw(layer("above"), [...marksAbove(scene, isPersonsTurn), ...badge(scene, mark)]);
    this.#drawCells(scene, isPersonsTurn);
    this.#drawPreview();
  }

  /** @param {Scene} scene */
  #drawPieces(scene) {
    const held = heldCell(scene);
    this.#pieces.clear();
    // Piles stand out over their neighbours.
    const cells = scene.cells
      .filter((cell) => cell.piece)
      .sort((one, other) => one.covered.length - other.covered.length);
    for (const cell of cells) {
      const holder = svg("g", { class: cell === held ? "held" : "", ...at(scene.shape, cell.spot) }, ...drawPile(cell));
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
    const pointed = this.#pointed;
    const target = pointed !== null && isPersonsTurn ? targetAt(view.scene, pointed) : undefined;
    const pile =
      pointed !== null && view.scene.entered.length === 0 ? fannedPile(view.scene, pointed, this.camera.frame) : [];
    const turn = target?.turn;
    layer("preview").replaceChildren(...(target ? previewMarks(view.scene, target) : []), ...pile);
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
      const piece = this.#pieces.get(String(last))?.lastElementChild;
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
      const fading = svg("g", at(shape, spot), drawPiece(piece));
      layer("below").append(fading);
      fading.animate({ opacity: [1, 1, 0] }, 2.5 * MOVE_MS).onfinish = () => fading.remove();
    }
  }

  /**
   * Previews a click on this cell or choice.
   *
   * @param {Click | null} click
   */
  pointAt(click) {
    if (sameClick(click, this.#pointed)) return;
    this.#pointed = click;
    this.#drawPreview();
  }

  /** @param {Advice[]} advice Suggestions for the position shown, the best first. */
  advise(advice) {
    const { shape } = this.#session.view.scene;
    redraw(layer("advice"), advice.map((item, rank) => adviceMarks(shape, item, rank === 0)).reverse());
  }

  /**
   * Brings all the cells of a move into view.
   *
   * @param {Turn} turn
   */
  reveal({ clicks }) {
    this.camera.reveal(spotsOf(clicks).map((spot) => centre(this.#session.view.scene.shape, spot)));
    find("table", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** How far apart the cells are on the screen. */
  get cellPixels() {
    return (this.element.clientWidth * UNIT) / this.camera.frame.size;
  }

  /**
   * Pans the table with a pointer.
   *
   * @param {ScreenPoint} from
   * @param {ScreenPoint} to
   */
  drag(from, to) {
    const side = this.element.clientWidth;
    this.camera.pan((to.clientX - from.clientX) / side, (to.clientY - from.clientY) / side);
  }

  /**
   * Where a pointer is, in the board's own units.
   *
   * @param {ScreenPoint} point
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
