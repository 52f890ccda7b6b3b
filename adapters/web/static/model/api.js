// The requests to the server. Each fails with a message that is fit to show.

/** @import { Batch, Click, Game, Line, Piece, Pile, Result, Setup, Spot, View } from "../types.js" */

export const SERVER_GONE = "quintile-web does not answer. Start it again and go on: the game is kept";

/**
 * @template T
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Promise<T>}
 */
async function ask(path, body) {
  const response = await fetch(`api/${path}`, body === undefined ? {} : { method: "POST", body }).catch(() => {
    throw new Error(SERVER_GONE);
  });
  if (!response.ok) throw new Error(response.status === 413 ? "the request is too big" : await response.text());
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * The first `plies` moves of a line, as the server takes them.
 *
 * @param {Line} line
 * @returns {Game}
 */
export function gameOf({ variant, fen, moves, clicks }, plies = moves.length) {
  return { variant, fen, moves: moves.slice(0, plies), clicks: clicks.slice(0, plies) };
}

/** @returns {Promise<Setup>} */
export const fetchSetup = () => ask("setup");

/**
 * @param {Line} line
 * @param {number} ply
 * @param {Click[]} entered
 * @returns {Promise<View>}
 */
export async function fetchView(line, ply, entered) {
  /** @type {View & {piles: (Pile | null)[], previews: [Spot, number][][], previewed: Piece[]}} */
  const { piles, previews, previewed, ...view } = await ask(
    "view",
    JSON.stringify({ game: gameOf(line), ply, entered }),
  );
  view.scene.cells.forEach((cell, index) => (cell.pile = piles[index]));
  view.scene.targets.forEach((target, index) => {
    target.preview = previews[index].map(([spot, number]) => [spot, previewed[number]]);
  });
  return view;
}

/**
 * @param {Line} line
 * @param {{white: string, black: string, date: string | null, result: Result, remark: string | null}} tags
 * @returns {Promise<{pgn: string}>}
 */
export const fetchPgn = (line, tags) => ask("pgn", JSON.stringify({ game: gameOf(line), ...tags }));

/**
 * @param {Blob} file
 * @param {string} variant For the games that name none.
 * @param {number} first
 * @returns {Promise<Batch>}
 */
export const fetchGames = (file, variant, first) => ask(`file/${encodeURIComponent(variant)}/${first}`, file);
