// The requests to the host. Each fails with a message that is fit to show.

import { ask as askHost } from "../host/chosen.js";

/** @import { Batch, Card, Click, Contents, Explored, Form, Game, Move } from "../types.js" */
/** @import { Piece, Pile, Setup, Spot, View } from "../types.js" */

export { ServerGone } from "../host/server.js";

/**
 * @template T
 * @param {string} path
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function ask(path, body, signal) {
  const answer = await askHost(path, body, signal);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Setup>}
 */
export const fetchSetup = (signal) => ask("setup", undefined, signal);

/**
 * How the board looks after a game's last move and some clicks.
 *
 * @param {Game} game
 * @param {Click[]} entered
 * @returns {Promise<View>}
 */
export async function fetchView(game, entered) {
  const request = JSON.stringify({ game, ply: game.moves.length, entered });
  /** @type {View & {piles: (Pile | null)[], previews: [Spot, number][][], previewed: Piece[]}} */
  const { piles, previews, previewed, ...view } = await ask("view", request);
  view.scene.cells.forEach((cell, index) => (cell.pile = piles[index]));
  view.scene.targets.forEach((target, index) => {
    target.preview = previews[index].map(([spot, number]) => [spot, previewed[number]]);
  });
  return view;
}

/**
 * The rule that the last of some clicks breaks, after a game's last move.
 *
 * @param {Game} game
 * @param {Click[]} entered
 * @returns {Promise<string | null>}
 */
export const fetchRefusal = (game, entered) =>
  ask("refusal", JSON.stringify({ game, ply: game.moves.length, entered })).then(({ rule }) => rule);

/** @returns {Promise<Card[]>} */
export const fetchGallery = () => ask("gallery");

/**
 * For each of a variant's rules, its picture as SVG.
 *
 * @param {string} variant
 * @returns {Promise<(string | null)[]>}
 */
export const fetchRulePictures = (variant) => ask(`pictures/${encodeURIComponent(variant)}`);

/**
 * @param {ReturnType<typeof import("./study.js").exportOf>} game
 * @param {Form} form
 * @returns {Promise<{text: string, ending: string, warnings: string[]}>}
 */
export const fetchExport = (game, form) => ask("export", JSON.stringify({ ...game, form }));

/**
 * @param {Game} game
 * @returns {Promise<string>}
 */
export const fetchSvg = (game) => ask("svg", JSON.stringify(game));

/**
 * The best play from a game's last move on, if the side that moved first still wins within `plies` of the start.
 *
 * @param {Game} game
 * @param {number} plies
 * @returns {Promise<Move[] | null>}
 */
export const fetchPuzzleLine = (game, plies) => ask("puzzle", JSON.stringify({ game, plies })).then(({ line }) => line);

/**
 * Files as the server takes them.
 *
 * @param {Blob[]} files
 */
export const bundled = (files) => new Blob([`${files.map(({ size }) => size).join(" ")}\n`, ...files]);

/**
 * @param {Blob} bundle
 * @param {string} variant For the games that name none.
 * @param {number} first
 * @returns {Promise<Batch>}
 */
export const fetchGames = (bundle, variant, first) => ask(`file/${encodeURIComponent(variant)}/${first}`, bundle);

/**
 * Has the server index files for the explorer, under a name of the page's choice.
 *
 * @param {Blob} bundle
 * @param {string} variant
 * @param {string} name
 * @returns {Promise<Contents>}
 */
export const fetchIndex = (bundle, variant, name) => ask(`index/${encodeURIComponent(variant)}/${name}`, bundle);

/**
 * What was played after a game's last move; `null` if the server no longer has the index.
 *
 * @param {{index: string, game: Game, player: string | null, side: string | null}} request
 * @returns {Promise<Explored | null>}
 */
export const fetchExplored = (request) =>
  ask("explore", JSON.stringify(request)).then((answer) => (answer.isGone ? null : answer));
