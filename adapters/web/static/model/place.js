// Which game a tab shows, and where in it. Each tab keeps its own place for a reload, and a new tab takes the latest.

import { causeOf, showMessage } from "../dom.js";
import { ServerGone } from "./api.js";
import { runsByItself, switchTo } from "./edits.js";
import { FORMAT, migrate, parse, studyOf } from "./format.js";
import { usualSeat } from "./players.js";
import { Session } from "./session.js";
import { Shelf, ifAllowed, isBehind } from "./shelf.js";
import { isBlank, newStudy } from "./study.js";

/** @import { Settings, Setup, Study } from "../types.js" */
/** @import { Slot } from "./shelf.js" */

/**
 * @typedef {object} Place
 * @property {string} key The game's key on the shelf.
 * @property {string | null} [revision]
 * @property {Study} [study] The tab's version, if the shelf may not have it when the place is read.
 * @property {number} at
 * @property {boolean} paused
 * @property {number} [used] The time that the side to move has used.
 * @property {Settings} analysis
 */

const KEY = "quintile-place";
/** Where format 1 kept its one game. */
const OLD_KEY = "quintile";
const MAX_LINES = 5;

/** A tab's own storage, and the one that all tabs share. */
const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);
/** @typedef {(typeof AREAS)[number]} Area */

/** @param {string} text */
const digest = (text) => [...text].reduce((sum, sign) => (Math.imul(sum, 31) + sign.charCodeAt(0)) >>> 0, 0);

/**
 * Moves a game of format 1 to the shelf. Its old form is removed only when the new one is stored.
 *
 * @param {Area} area
 * @param {Setup} setup
 * @param {Shelf} shelf
 * @returns {Place | null}
 */
function migrateOld(area, setup, shelf) {
  const text = ifAllowed(() => window[area].getItem(OLD_KEY));
  if (!text) return null;
  try {
    const { study, ...place } = migrate(text, setup);
    // A tab's own copy and the shared one are often the same.
    const key = `old-${digest(text)}`;
    const slot = shelf.find(key) ?? shelf.slotFor(study, key);
    shelf.keep(slot, slot.study, true);
    if (shelf.standing(slot) === "stored" || isBlank(study)) window[area].removeItem(OLD_KEY);
    return { ...place, key, study: isBlank(study) ? study : undefined };
  } catch (error) {
    const name = `${OLD_KEY}-unread`;
    ifAllowed(() => {
      localStorage.setItem(name, text);
      window[area].removeItem(OLD_KEY);
    });
    showMessage(`The last game cannot be opened: ${causeOf(error)}. It stays in the browser's storage, as ${name}.`);
    return null;
  }
}

/**
 * @param {Area} area
 * @returns {Place | undefined}
 */
function readPlace(area) {
  const read = (/** @type {Place} */ place) =>
    place.analysis.lines <= MAX_LINES && { ...place, study: (place.study && studyOf(place.study)) || undefined };
  return ifAllowed(() => parse(window[area].getItem(KEY) ?? "", FORMAT, read));
}

/**
 * @param {Place} place
 * @param {Shelf} shelf
 * @param {boolean} isOwn
 */
function gameAt({ key, revision, study, used = 0 }, shelf, isOwn) {
  const stored = shelf.find(key);
  /** @type {(slot: Slot, study?: Study) => {slot: Slot, study: Study}} */
  const game = (slot, study = slot.study) => ({
    slot: Object.assign(slot, { used: { end: study.end, ms: used } }),
    study,
  });
  if (stored && stored.revision === revision) {
    return game(stored, JSON.stringify(study) === JSON.stringify(stored.study) ? undefined : study);
  }
  // The tab's version was stored once, and has since been changed or deleted elsewhere.
  if (study && isOwn && revision) return game({ ...shelf.slotFor(study, key), text: "", revision });
  if (study) return game(shelf.slotFor(study));
  if (stored && isOwn && revision) showMessage("Another tab has changed this game.");
  return stored && { slot: stored, study: stored.study };
}

/**
 * @param {Session} session
 * @param {Slot} slot
 */
function offerDeleted(session, slot) {
  const bringBack = () => {
    session.shelf.store(slot);
    return switchTo(session, slot);
  };
  showMessage("The game that this tab showed was deleted from Recent.", [
    { label: "Bring it back", act: () => session.change(bringBack) },
  ]);
}

/** Whether this browser has never shown a game. */
export const isFirstVisit = () =>
  AREAS.every((area) => [KEY, OLD_KEY].every((key) => !ifAllowed(() => window[area].getItem(key))));

/**
 * Opens the game that this tab showed, or else the latest of any tab, or else a new one.
 *
 * @param {Setup} setup
 */
export async function resume(setup) {
  const shelf = new Shelf();
  const [own, latest] = AREAS.map((area) => {
    const old = migrateOld(area, setup, shelf);
    return readPlace(area) ?? old;
  });
  const place = own ?? latest;
  const analysis = place?.analysis ?? { on: false, engine: "", lines: Math.min(setup.lines ?? 3, MAX_LINES) };
  let deleted;
  try {
    const game = place && gameAt(place, shelf, !!own);
    if (game && shelf.standing(game.slot) === "deleted") deleted = game.slot;
    else if (game && (own || !setup.chosen || setup.chosen === game.study.variant)) {
      // The tab that the game comes from may still be playing it.
      const paused = place.paused || (!own && runsByItself(game.study));
      return await Session.open(setup, shelf, { ...game, at: place.at, paused, analysis });
    }
  } catch (error) {
    if (error instanceof ServerGone) throw error;
    showMessage(`The last game cannot be opened: ${causeOf(error)}. It stays under Recent.`);
  }
  const study = newStudy(setup.chosen ?? setup.usual, { white: null, black: usualSeat(setup) });
  const state = { slot: shelf.slotFor(study), study, at: study.end, paused: false, analysis };
  const session = await Session.open(setup, shelf, state);
  if (deleted) offerDeleted(session, deleted);
  return session;
}

/** @param {Session} session */
export function keepPlace(session) {
  /**
   * @param {Area} area
   * @param {boolean} carries Whether the game itself goes with the place.
   */
  function write(area, carries) {
    const { slot, study, at, paused, analysis } = session.state;
    const { key, revision } = slot;
    const used = Math.round(session.stopwatch.ms);
    /** @type {Place} */
    const place = { key, revision, at, paused, used, analysis, study: carries ? study : undefined };
    ifAllowed(() => window[area].setItem(KEY, JSON.stringify({ format: FORMAT, ...place })));
  }
  const standing = () => session.shelf.standing(session.state.slot);
  const writeOwn = () => write("sessionStorage", standing() !== "stored");
  session.watch(writeOwn);
  session.watch(() => isBehind(standing()) || write("localStorage", standing() === "new"));
  session.shelf.watch(writeOwn);
  // Another tab may change the game before this one comes back.
  addEventListener("pagehide", () => write("sessionStorage", true));
}
