// Keeps the state in the browser: each tab's own for a reload, and the latest of any tab for a new one.

import { causeOf, showMessage } from "../dom.js";
import { lineOf } from "./actions.js";
import { SERVER_GONE, fetchView } from "./api.js";
import { FULL_SKILL } from "./engine.js";
import { RESULTS } from "./score.js";

/** @import { Line, Seat, Setup, State, View } from "../types.js" */

const KEY = "quintile";
const FORMAT = 1;
const MAX_LINES = 5;

/**
 * @param {Setup} setup
 * @returns {Seat}
 */
export const usualSeat = (setup) => ({ engine: 0, skill: Math.min(setup.skill ?? 8, FULL_SKILL), movetime: 500 });

/**
 * @param {Setup} setup
 * @returns {State}
 */
function freshState(setup) {
  return {
    line: lineOf({ variant: setup.chosen ?? setup.usual, fen: null, moves: [] }),
    ply: 0,
    mainLine: null,
    seats: { white: null, black: usualSeat(setup) },
    paused: false,
    analysis: { on: false, engine: 0, lines: Math.min(setup.lines ?? 3, MAX_LINES) },
  };
}

/**
 * The server checks the moves; this checks what only the page reads.
 *
 * @param {Line} line
 */
function isWhole({ clicks, review, record }) {
  const isRecordWhole = !record || (record.result in RESULTS && record.scores.every((it) => typeof it === "object"));
  return Array.isArray(clicks) && review.every((it) => !it || typeof it.share === "number") && isRecordWhole;
}

/**
 * @param {string} text
 * @param {Setup} setup
 * @returns {State}
 */
function parse(text, setup) {
  /** @type {State & {format: number}} */
  const { format, line, ply, mainLine, seats, paused, analysis } = JSON.parse(text);
  if (format > FORMAT) throw new Error("a newer release of Quintile saved it");
  if (format !== FORMAT || !isWhole(line) || (mainLine && !isWhole(mainLine.line))) throw new Error("it is damaged");
  // The server may have been started with other engines since.
  const known = (/** @type {number} */ engine) => (setup.engines[engine] ? engine : 0);
  const seat = (/** @type {Seat | null} */ old) => old && { ...old, engine: known(old.engine) };
  return {
    line,
    ply,
    mainLine,
    seats: { white: seat(seats.white), black: seat(seats.black) },
    paused,
    analysis: { ...analysis, engine: known(analysis.engine) },
  };
}

/**
 * A browser may forbid storage, or have none left. The page then works without it.
 *
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * The saved game, or else a new one.
 *
 * @param {Setup} setup
 * @returns {Promise<[State, View]>}
 */
export async function restore(setup) {
  const own = ifAllowed(() => sessionStorage.getItem(KEY));
  const text = own ?? ifAllowed(() => localStorage.getItem(KEY));
  try {
    const state = text && parse(text, setup);
    if (state && (own || !setup.chosen || setup.chosen === state.line.variant)) {
      return [state, await fetchView(state.line, state.ply, [])];
    }
  } catch (error) {
    if (causeOf(error) === SERVER_GONE) throw error;
    ifAllowed(() => localStorage.setItem(`${KEY}-unread`, text ?? ""));
    const cause = error instanceof TypeError || error instanceof SyntaxError ? "it is damaged" : causeOf(error);
    showMessage(`The saved game cannot be opened: ${cause}. It stays in the browser's storage, as ${KEY}-unread.`);
  }
  const state = freshState(setup);
  return [state, await fetchView(state.line, 0, [])];
}

let hasWarned = false;

/** @param {State} state */
export function save(state) {
  const text = JSON.stringify({ format: FORMAT, ...state });
  ifAllowed(() => localStorage.setItem(KEY, text));
  if (ifAllowed(() => sessionStorage.setItem(KEY, text)) === null && !hasWarned) {
    hasWarned = true;
    showMessage("This browser does not let the page store the game, so a reload would lose it. Use Save PGN.");
  }
}
