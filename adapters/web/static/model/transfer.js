// Moving the recent games to another browser, by way of a PGN file. One tag holds what PGN has no place for.

import { FORMAT, parse, studyOf } from "./format.js";
import { ifAllowed } from "./shelf.js";
import { SIDES, exportOf, studyOfEntry } from "./study.js";

/** @import { Entry, GoodEntry, Study, Tag } from "../types.js" */
/** @import { Shelf, Slot } from "./shelf.js" */

const TAG = "QuintileRecent";

/** @param {Tag} tag */
const isOurs = ([name]) => name === TAG;

/** @param {Entry} entry */
export const wasRecent = (entry) => "tags" in entry && entry.tags.some(isOurs);

/**
 * A game as Save all writes it.
 *
 * @param {Shelf} shelf
 * @param {Slot} slot
 * @returns {Study}
 */
export function packed(shelf, slot) {
  const { study, time } = slot;
  const fields = { format: FORMAT, time, used: shelf.timeUsed(slot), seats: study.seats, clock: study.clock };
  return { ...study, tags: [...study.tags, [TAG, JSON.stringify(fields)]] };
}

/**
 * A place for a game of a file, with its players and clocks if Save all wrote it.
 *
 * @param {Shelf} shelf
 * @param {GoodEntry} entry
 * @returns {Slot}
 */
export function unpacked(shelf, entry) {
  const plain = studyOfEntry({ ...entry, tags: entry.tags.filter((tag) => !isOurs(tag)) });
  /** @param {Pick<Study, "seats" | "clock"> & {time: number, used: number}} fields */
  const read = ({ time, used, seats, clock }) => {
    const names = { ...plain.names };
    const unnamed = exportOf({ ...plain, seats, names: { white: null, black: null } });
    for (const side of SIDES) if (names[side] === unnamed[side]) names[side] = null;
    const study = studyOf({ ...plain, names, seats, clock });
    const hasTimes = new Date(time).getTime() === time && used >= 0;
    return study && hasTimes && { ...shelf.slotFor(study), time, used: { end: study.end, ms: used } };
  };
  return ifAllowed(() => parse(entry.tags.find(isOurs)?.[1] ?? "", FORMAT, read)) ?? shelf.slotFor(plain);
}

/**
 * Equal for a game and its copy from a file.
 *
 * @param {Study} study
 */
function contentOf(study) {
  const { game, white, black, result, tags, tree } = exportOf(study);
  const known = tags.filter(([, value]) => /[^?.\s]/.test(value)).sort();
  const nodes = tree.nodes.map((node) => [node.parent, node.move, node.preface, node.comment, node.marks, node.eval]);
  return JSON.stringify([game.variant, game.fen, white, black, result, known, tree.end, nodes]);
}

/**
 * Gives a function that finds a game's copy among these, so that a file that is opened twice is not kept twice. Each
 * copy is found only once.
 *
 * @param {Slot[]} slots
 */
export function copyFinder(slots) {
  /** @type {Map<string, Slot[]>} */
  const copies = new Map();
  for (const slot of slots) {
    const content = contentOf(slot.study);
    if (!copies.get(content)?.push(slot)) copies.set(content, [slot]);
  }
  return (/** @type {Slot} */ { study }) => copies.get(contentOf(study))?.shift();
}
