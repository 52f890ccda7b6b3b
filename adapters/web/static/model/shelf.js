// The recent games, which all tabs share. Each has a key of its own in the browser's storage.
//
// A tab never writes over a version that it has not seen: it stores its own as a second game. What cannot be stored
// stays on the shelf for as long as the tab lives, and a warning says so.

import { counted, showWarning } from "../dom.js";
import { FORMAT, readGame } from "./format.js";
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
 * @property {boolean} isOutdated Whether another tab has since gone on from that version.
 */

/** @typedef {{key: string, time: number} & ({study: Study, isStored: boolean} | {fault: string})} Item */

const PREFIX = "quintile-game-";
const NOT_ALLOWED = "This browser does not let the page store games, so they last only while this tab is open.";

const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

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

export class Shelf {
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  /** @type {Set<Slot>} */
  #unstored = new Set();
  #isAllowed = ifAllowed(() => localStorage.length) !== undefined;
  /** Called when another tab has changed what is stored. */
  onChange = () => {};

  constructor() {
    addEventListener("storage", (event) => this.#notice(event));
    addEventListener("beforeunload", (event) => this.#unstored.size > 0 && event.preventDefault());
    this.#warn();
  }

  /**
   * A place for a game that is not on the shelf. `keep` puts it there.
   *
   * @param {Study} study
   * @returns {Slot}
   */
  slotFor(study, key = randomName()) {
    return { key, study, time: Date.now(), text: null, revision: null, isOutdated: false };
  }

  /**
   * Stores a game if it has changed, or is not stored yet.
   *
   * @param {Slot} slot
   * @param {Study} study
   */
  keep(slot, study) {
    const isKept = slot.text !== null || this.#unstored.has(slot);
    if (isKept && study === slot.study) return;
    slot.study = study;
    slot.time = Date.now();
    if (isKept || !isBlank(study)) this.#write(slot);
  }

  /** @param {Slot} slot */
  isStored(slot) {
    return slot.text !== null && !this.#unstored.has(slot);
  }

  /** @param {Slot} slot */
  #write(slot) {
    const stored = storedText(slot.key);
    if (stored !== null && stored !== slot.text) {
      if (this.#slots.get(slot.key) === slot) this.#slots.delete(slot.key);
      Object.assign(slot, { key: randomName(), text: null, revision: null });
    }
    this.#slots.set(slot.key, slot);
    const revision = randomName();
    const text = JSON.stringify({ format: FORMAT, revision, base: slot.revision, time: slot.time, ...slot.study });
    try {
      localStorage.setItem(PREFIX + slot.key, text);
      Object.assign(slot, { text, revision, isOutdated: false });
      this.#unstored.delete(slot);
    } catch {
      this.#unstored.add(slot);
    }
    this.#warn();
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
    const slots = key === null ? [...this.#slots.values()] : [this.#slots.get(key.slice(PREFIX.length))];
    for (const slot of slots) {
      if (!slot?.text || slot.text === storedText(slot.key)) continue;
      if (newValue === null) slot.text = null;
      else if (ifAllowed(() => JSON.parse(newValue).base) === slot.revision) slot.isOutdated = true;
      // Two tabs wrote at the same moment, and this one's version was lost.
      else if (!slot.isOutdated) this.#write(slot);
    }
    if (newValue === null) this.#retry();
    this.onChange();
  }

  #retry() {
    [...this.#unstored].forEach((slot) => this.#write(slot));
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
    const text = storedText(key);
    if (known && (this.#unstored.has(known) || (text !== null && text === known.text))) return known;
    if (text === null) return null;
    const slot = { key, text, isOutdated: false, ...readGame(text) };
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
    const unstored = new Map([...this.#unstored].map((slot) => [slot.key, slot]));
    const itemOf = (/** @type {string} */ key) => {
      try {
        const { time, study } = unstored.get(key) ?? readGame(storedText(key) ?? "");
        return { key, time, study, isStored: !unstored.has(key) };
      } catch (error) {
        return { key, time: 0, fault: /** @type {Error} */ (error).message };
      }
    };
    return [...new Set([...keys, ...unstored.keys()])].map(itemOf).sort((one, other) => other.time - one.time);
  }

  /**
   * Takes a game off the shelf, and gives the function that puts it back.
   *
   * @param {string} key
   */
  remove(key) {
    const text = storedText(key);
    const slot = ifAllowed(() => this.find(key));
    ifAllowed(() => localStorage.removeItem(PREFIX + key));
    if (slot) {
      slot.text = null;
      this.#unstored.delete(slot);
    }
    this.#retry();
    return () => (slot ? this.#write(slot) : localStorage.setItem(PREFIX + key, text ?? ""));
  }
}
