// Links that hold a game. All of it is in the fragment, which no server sees and any copy of the page can read.

import { fetchExport } from "./api.js";
import { parse } from "./format.js";
import { exportOf } from "./study.js";
import { pathTo } from "./tree.js";

/** @import { Study } from "../types.js" */

/**
 * What a link holds, as JSON that is compressed with zlib and written in base64url.
 *
 * @typedef {object} Shared
 * @property {string} pgn
 * @property {string[]} [at] The moves that lead to the position to show, unless that is the game's end.
 */

const FORMAT = 1;
const MARK = "#game=";
const MOST_LETTERS = 32_000;
const MOST_BYTES = 2 ** 20;

/** @param {string} text */
export const isLink = (text) => /^(https?:\S*)?#game=/.test(text.trim());

/** @type {(bytes: BlobPart, stream: GenericTransformStream) => Promise<ArrayBuffer>} */
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();

/**
 * @param {Study} study
 * @param {number} at
 */
export async function linkTo(study, at) {
  const pgn = (await fetchExport(exportOf(study), "pgn")).text;
  const path = at === study.end ? undefined : pathTo(study, at).map(({ move }) => move);
  const json = new TextEncoder().encode(JSON.stringify({ format: FORMAT, pgn, at: path }));
  const bytes = new Uint8Array(await through(json, new CompressionStream("deflate")));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const letters = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (letters.length > MOST_LETTERS || json.length > MOST_BYTES) {
    throw new Error("this game is too long for a link. Share the position, or use Save PGN and send the file.");
  }
  return location.origin + location.pathname + MARK + letters;
}

/** @param {string} letters */
async function unpacked(letters) {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  return through(
    Uint8Array.from(binary, (sign) => sign.charCodeAt(0)),
    new DecompressionStream("deflate"),
  );
}

/**
 * It fails with a cause that is fit to show.
 *
 * @param {string} link
 * @returns {Promise<Shared>}
 */
export async function readLink(link) {
  // Mail may break a link into lines, and a chat may take the full stop after it for a part of it.
  const letters = link.slice(link.indexOf(MARK) + MARK.length).replace(/[\s.,!)]/g, "");
  const tooLong = new Error("it is longer than any that Share makes");
  if (letters.length > MOST_LETTERS) throw tooLong;
  const json = await unpacked(letters).catch(() => null);
  if (!json) throw new Error("it is damaged or cut short. Ask for the whole link");
  if (json.byteLength > MOST_BYTES) throw tooLong;
  return parse(new TextDecoder().decode(json), FORMAT, ({ pgn, at }) => {
    return typeof pgn === "string" && (at === undefined || Array.isArray(at)) && { pgn, at };
  });
}
