// The recent games, which all tabs share. Each has a key of its own in the browser's storage.
//
// A tab never writes over a version that it has not seen: it stores its own as a second game. What cannot be stored
// stays on the shelf for as long as the tab lives, and a warning says so.

import { counted, showWarning } from "../dom.js";
import { FORMAT, parse, readGame } from "./format.js";
import { isBlank } from "./study.js";

/** @import { Study } from "../types.js" */

/**
 * A game's place on the shelf.
 *
 * @typedef {object} Slot
 * @property {string} key
 * @property {Study} study The latest version that this tab knows.
 * @property {number} time When that was made.
 * @property {string | null} text What this tab last read from the storage, or wrote to it.
 * @property {string | null} revision The name of that version.
 * @property {Used | null} used What this tab last knew of the running clock.
 */

/**
 * @typedef {{end: number, ms: number}} Used The time that has gone into the move after node `end`.
 * @typedef {{key: string, slot: Slot} | {key: string, fault: string}} Item
 */

/**
 * How a slot's version stands to the storage. It is "new" until it is first kept, and "unstored" if that failed. After
 * "changed" or "deleted" it is behind: the storage has another version, or none.
 *
 * @typedef {"new" | "stored" | "unstored" | "changed" | "deleted"} Standing
 */

const PREFIX = "quintile-game-";
/** A running clock is stored apart from its game, so that it does not make new versions. */
const USED_PREFIX = "quintile-used-";
const NOT_ALLOWED = "This browser does not let the page store games, so they last only while this tab is open.";

export const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * A browser may forbid storage, or have none left. Gives `undefined` then.
 *
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const storedText = (key) => ifAllowed(() => localStorage.getItem(PREFIX + key)) ?? null;

/** @param {Standing} standing */
export const isBehind = (standing) => standing === "changed" || standing === "deleted";

/**
 * The ending does not count, since it follows from the moves.
 *
 * @param {Study} study
 * @param {Study} before
 */
function isEdited(study, before) {
  const fields = /** @type {(keyof Study)[]} */ (Object.keys(study));
  return fields.some((field) => field !== "ending" && study[field] !== before[field]);
}

export class Shelf {
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  /** @type {Set<Slot>} */
  #unstored = new Set();
  /**
   * The versions that this tab wrote, and that no other is known to have seen.
   *
   * @type {Set<Slot>}
   */
  #unseen = new Set();
  #isAllowed = ifAllowed(() => localStorage.length) !== undefined;
  /** @type {(() => void)[]} */
  #listeners = [];

  constructor() {
    addEventListener("storage", (event) => this.#notice(event));
    addEventListener("beforeunload", (event) => this.#unstored.size > 0 && event.preventDefault());
    this.#warn();
  }

  /** @param {() => void} listener Called when another tab has changed what is stored. */
  watch(listener) {
    this.#listeners.push(listener);
  }

  /**
   * A place for a game that is not on the shelf. `keep` puts it there.
   *
   * @param {Study} study
   * @returns {Slot}
   */
  slotFor(study, key = randomName()) {
    return { key, study, time: Date.now(), text: null, revision: null, used: null };
  }

  /**
   * @param {Slot} slot
   * @returns {Standing}
   */
  standing(slot) {
    if (this.#unstored.has(slot)) return "unstored";
    if (slot.text === null) return "new";
    const text = storedText(slot.key);
    return text === slot.text ? "stored" : text === null ? "deleted" : "changed";
  }

  /**
   * Stores a game if it has changed, or is not stored yet.
   *
   * @param {Slot} slot
   * @param {Study} study
   * @param {boolean} isAsked Whether the user made the change. No engine or clock brings back a version that is behind.
   */
  keep(slot, study, isAsked) {
    const before = slot.study;
    const standing = this.standing(slot);
    slot.study = study;
    if (isEdited(study, before)) slot.time = Date.now();
    const hasChanged = isBehind(standing) ? isAsked && isEdited(study, before) : study !== before;
    if (standing === "new" ? !isBlank(study) : hasChanged) this.store(slot);
  }

  /** @param {Slot} slot */
  store(slot) {
    if (storedText(slot.key) !== slot.text) {
      if (this.#slots.get(slot.key) === slot) this.#slots.delete(slot.key);
      Object.assign(slot, { key: randomName(), text: null, revision: null });
    }
    this.#slots.set(slot.key, slot);
    const revision = randomName();
    const text = JSON.stringify({ format: FORMAT, revision, base: slot.revision, time: slot.time, ...slot.study });
    try {
      localStorage.setItem(PREFIX + slot.key, text);
      Object.assign(slot, { text, revision });
      this.#unstored.delete(slot);
      this.#unseen.add(slot);
      this.#storeUsed(slot);
    } catch {
      this.#unstored.add(slot);
    }
    this.#warn();
  }

  /**
   * The time that the side to move has used for this move, in any tab.
   *
   * @param {Slot} slot
   */
  timeUsed({ key, study, used }) {
    if (!study.clock) return 0;
    const read = (/** @type {Used} */ fields) => fields.ms >= 0 && fields;
    const stored = ifAllowed(() => parse(localStorage.getItem(USED_PREFIX + key) ?? "", FORMAT, read));
    return Math.max(...[used, stored].map((known) => (known?.end === study.end ? known.ms : 0)));
  }

  /**
   * @param {Slot} slot
   * @param {number} ms
   */
  keepTimeUsed(slot, ms) {
    const { end, clock } = slot.study;
    if (!clock || (slot.used?.end === end && slot.used.ms === ms)) return;
    slot.used = { end, ms };
    if (this.standing(slot) === "stored") this.#storeUsed(slot);
  }

  /** @param {Slot} slot */
  #storeUsed({ key, study, used }) {
    if (!used || !study.clock) return;
    ifAllowed(() => localStorage.setItem(USED_PREFIX + key, JSON.stringify({ format: FORMAT, ...used })));
  }

  #warn() {
    const count = this.#unstored.size;
    const games = `${counted(count, "game")} ${count === 1 ? "is" : "are"}`;
    const full = `The browser's storage is full, and ${games} not stored. Delete some under Recent, or use Save PGN.`;
    showWarning("storage", !this.#isAllowed ? `${NOT_ALLOWED} Use Save PGN to keep one.` : count > 0 ? full : "");
  }

  /** @param {StorageEvent} event */
  #notice({ key, newValue }) {
    if (key !== null && !key.startsWith(PREFIX)) return;
    for (const slot of [...this.#unseen]) {
      if ((key !== null && key !== PREFIX + slot.key) || !isBehind(this.standing(slot))) continue;
      const wasSeen = newValue === null || ifAllowed(() => JSON.parse(newValue).base) === slot.revision;
      if (wasSeen) this.#unseen.delete(slot);
      // Two tabs wrote at the same moment, and this one's version was lost.
      else this.store(slot);
    }
    this.#retry();
    for (const listener of this.#listeners) listener();
  }

  #retry() {
    [...this.#unstored].forEach((slot) => this.store(slot));
    this.#warn();
  }

  /**
   * The newest version of a game; `null` if there is none. It fails for one that cannot be read.
   *
   * @param {string} key
   * @returns {Slot | null}
   */
  find(key) {
    const known = this.#slots.get(key);
    if (known && ["stored", "unstored"].includes(this.standing(known))) return known;
    const text = storedText(key);
    if (text === null) return null;
    const slot = { key, text, used: null, ...readGame(text) };
    this.#slots.set(key, slot);
    return slot;
  }

  /**
   * Every game, the latest first.
   *
   * @returns {Item[]}
   */
  list() {
    const names = ifAllowed(() => Object.keys(localStorage)) ?? [];
    const keys = names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
    /** @type {(key: string) => Item[]} */
    const itemOf = (key) => {
      try {
        const slot = this.find(key);
        return slot ? [{ key, slot }] : [];
      } catch (error) {
        return [{ key, fault: /** @type {Error} */ (error).message }];
      }
    };
    const timeOf = (/** @type {Item} */ item) => ("slot" in item ? item.slot.time : 0);
    const allKeys = new Set([...keys, ...[...this.#unstored].map(({ key }) => key)]);
    return [...allKeys].flatMap(itemOf).sort((one, other) => timeOf(other) - timeOf(one));
  }

  /** The games that can be opened, the latest first. */
  slots() {
    return this.list().flatMap((item) => ("slot" in item ? item.slot : []));
  }

  /**
   * Takes a game off the shelf, and gives the function that puts it back.
   *
   * @param {string} key
   */
  remove(key) {
    const text = storedText(key);
    const slot = ifAllowed(() => this.find(key));
    const wasUnstored = !!slot && this.#unstored.delete(slot);
    if (slot) {
      slot.used = { end: slot.study.end, ms: this.timeUsed(slot) };
      slot.text ??= "";
      this.#unseen.delete(slot);
    }
    ifAllowed(() => [PREFIX, USED_PREFIX].forEach((prefix) => localStorage.removeItem(prefix + key)));
    this.#retry();
    return () => {
      if (!slot) return localStorage.setItem(PREFIX + key, text ?? "");
      // The very same version, so that other tabs that show it are no longer behind.
      if (!wasUnstored) ifAllowed(() => localStorage.setItem(PREFIX + key, text ?? ""));
      if (isBehind(this.standing(slot))) this.store(slot);
      else this.#storeUsed(slot);
    };
  }

  /**
   * Takes a game off the shelf as if it had never been there.
   *
   * @param {Slot} slot
   */
  forget(slot) {
    this.remove(slot.key);
    Object.assign(slot, { key: randomName(), text: null, revision: null });
  }
}
