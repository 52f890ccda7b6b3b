// The buttons beside a clicked cell that choose what goes on it. Pointing at one previews the whole move.
// For a piece from the hand they choose how it lies, and stay open so that it can be turned again.

import { html, part, redraw } from "../dom.js";
import { enter } from "../model/actions.js";
import { UNIT, cellAt, centre, clamp, heldHand, spotsOf, targetAt } from "./geometry.js";
import { drawIcon } from "./pieces.js";
import { Press } from "./press.js";

/** @import { Spot } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Board } from "./board.js" */

/** In pixels. */
const BUTTON = 52;
const GAP = 4;

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {EventTarget | null} target */
function choiceOf(target) {
  const number = target instanceof Element && target.closest("[data-choice]")?.getAttribute("data-choice");
  return number ? Number(number) : null;
}

/**
 * Puts the buttons over the tray of the side that waits, where they hide no cell.
 *
 * @param {HTMLElement} menu
 * @param {Session} session
 */
function dock(menu, { view: { scene } }) {
  const tray = part(`${scene.to_move === "white" ? "black" : "white"}-player`).getBoundingClientRect();
  const { x = 0, y = 0 } = menu.offsetParent?.getBoundingClientRect() ?? {};
  menu.classList.remove("upright");
  menu.style.maxWidth = `${tray.width}px`;
  const left = tray.x - x + (tray.width - menu.offsetWidth) / 2;
  const top = tray.y - y + (tray.height - menu.offsetHeight) / 2;
  menu.style.translate = `${left}px ${top}px`;
}

/**
 * Makes a choice, in place of any that was made among the same ones. The piece then keeps its cell if it can.
 *
 * @param {Session} session
 * @param {number} choice
 */
function makeChoice(session, choice) {
  /** @type {Spot | undefined} */
  let kept;
  session.change(() => {
    const { entered, choices } = session.view.scene;
    const made = entered.findIndex((click) => choices.some(([number]) => number === click));
    if (made < 0) return enter(session, choice);
    [kept] = spotsOf(entered.slice(made));
    return { entered: [...entered.slice(0, made), choice] };
  });
  session.change(() => (kept && targetAt(session.view.scene, kept)?.turn === null ? enter(session, kept) : null));
}

/**
 * Puts the buttons on the side of their cell where they hide least, since a preview shows tiles on other cells too.
 *
 * @param {HTMLElement} menu
 * @param {Session} session
 * @param {Board} board
 */
function place(menu, session, { camera: { frame }, element }) {
  const { scene } = session.view;
  if (!menu.hidden && heldHand(scene)) return dock(menu, session);
  menu.style.maxWidth = "";
  const chosen = cellAt(scene, scene.entered[scene.entered.length - 1]);
  if (menu.hidden || !chosen) return;
  const side = element.clientWidth;
  const onScreen = (/** @type {Spot} */ spot) => {
    const { x, y } = centre(scene.shape, spot);
    return { x: ((x - frame.x) / frame.size + 0.5) * side, y: ((y - frame.y) / frame.size + 0.5) * side };
  };
  const cell = onScreen(chosen.spot);
  const halfCell = (UNIT / frame.size / 2) * side;
  const thickness = BUTTON + 2 * GAP;
  const length = menu.children.length * (BUTTON + GAP) + GAP;
  const distance = halfCell + GAP + thickness / 2;
  const sights = [
    ...scene.cells.map(({ spot, piece }) => ({ ...onScreen(spot), worth: piece ? 3 : 1 })),
    ...scene.targets.flatMap(({ preview }) => preview.map(([spot]) => ({ ...onScreen(spot), worth: 50 }))),
  ];
  const boxes = [
    [0, -1],
    [0, 1],
    [1, 0],
    [-1, 0],
  ].map(([right, down]) => {
    const width = right ? thickness : length;
    const height = right ? length : thickness;
    // They may stand out above or below the board, but at its sides the screen may end.
    const x = clamp(cell.x + right * distance, width / 2, side - width / 2);
    const y = clamp(cell.y + down * distance, height / 2 - BUTTON, side - height / 2 + BUTTON);
    const overlap = (/** @type {number} */ apart, /** @type {number} */ size) =>
      clamp(size / 2 + halfCell - Math.abs(apart), 0, 2 * halfCell);
    const hidden = sights.map((sight) => overlap(sight.x - x, width) * overlap(sight.y - y, height) * sight.worth);
    return { x, y, width, height, cost: hidden.reduce((sum, area) => sum + area, 0) };
  });
  const { x, y, width, height } = boxes.reduce((best, box) => (box.cost < best.cost ? box : best));
  menu.classList.toggle("upright", height > width);
  menu.style.translate = `${x - width / 2}px ${y - height / 2}px`;
}

/**
 * @param {Session} session
 * @param {Board} board
 */
export function offerChoices(session, board) {
  const menu = part("choices");
  /** @type {Press | null} */
  let press = null;
  const choose = (/** @type {EventTarget | null} */ target) => {
    const choice = choiceOf(target);
    if (choice !== null) makeChoice(session, choice);
  };

  menu.onpointerover = (event) => board.pointAt(choiceOf(event.target));
  menu.onpointerleave = () => board.pointAt(null);
  menu.addEventListener("focusin", (event) => board.pointAt(choiceOf(event.target)));
  // A finger previews while it is down, may slide to another button, and plays when it is lifted. A flick or a pinch
  // plays nothing.
  menu.onpointerdown = (event) => {
    press = event.isPrimary && event.button === 0 ? new Press(event) : null;
    if (event.target instanceof Element) event.target.releasePointerCapture(event.pointerId);
  };
  addEventListener("pointerdown", (event) => event.isPrimary || (press = null));
  menu.onpointermove = (event) => press?.follow(event, String(choiceOf(event.target)));
  addEventListener("pointerup", (event) => {
    press?.follow(event, String(choiceOf(event.target)));
    if (press && (!press.hasMoved || press.isAimed)) choose(event.target);
    press = null;
  });
  menu.onmousedown = (event) => event.preventDefault();
  menu.oncontextmenu = (event) => event.preventDefault();
  menu.onclick = (event) => event.detail === 0 && choose(event.target);
  menu.onkeydown = (event) => {
    const step = STEPS[event.key];
    const buttons = [...menu.querySelectorAll("button")];
    if (!step) return;
    event.preventDefault();
    buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length)?.focus();
  };

  board.camera.onMove = () => place(menu, session, board);
  addEventListener("resize", board.camera.onMove);
  session.watch(() => {
    const { scene } = session.view;
    const hasKeyboard = menu.contains(document.activeElement);
    const isChosen = scene.choices.some(([choice]) => scene.entered.includes(choice));
    const buttons = scene.choices.map(([choice, piece], index) => {
      const label = `${targetAt(scene, choice)?.turn?.text ?? `Way ${index + 1}`}, ${piece.title}`;
      const state = isChosen && { "aria-pressed": String(scene.entered.includes(choice)) };
      return html("button", { "data-choice": choice, "aria-label": label, title: label, ...state }, drawIcon(piece));
    });
    redraw(menu, session.isPersonsTurn ? buttons : []);
    menu.hidden = menu.children.length === 0;
    if (menu.hidden) press = null;
    place(menu, session, board);
    if ((menu.hidden || isChosen) && hasKeyboard) board.element.focus();
    else if (!isChosen && document.activeElement === board.element) menu.querySelector("button")?.focus();
  });
}
