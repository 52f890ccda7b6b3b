// Opening files or a pasted text, and stepping through their games.

import { button, capitalised, counted, find, html, part, showMessage } from "../dom.js";
import { bundled, fetchGames } from "../model/api.js";
import { switchTo } from "../model/edits.js";
import { RESULTS } from "../model/score.js";
import { isBehind } from "../model/shelf.js";
import { copyFinder, unpacked, wasRecent } from "../model/transfer.js";
import { ROOT } from "../model/tree.js";

/** @import { BadEntry, Batch, Entry, GoodEntry } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Slot } from "../model/shelf.js" */

/**
 * One file, or several that were opened together and are listed as one.
 *
 * @typedef {object} OpenFile
 * @property {string} name
 * @property {File[]} parts
 * @property {Blob} bytes
 * @property {string} variant The game as which those that name none are read.
 * @property {Batch} batch
 * @property {Map<number, Slot>} slots The games that were opened, so that one that was changed opens as it was left.
 * @property {number} [kept] How many of its games were put among the recent ones, if all were to be.
 */

export const PASTED = "The pasted text";

/**
 * @param {Entry} entry
 * @param {number} index
 * @param {File[]} parts
 */
function summaryOf(entry, index, parts) {
  if ("error" in entry) {
    return `${index + 1}. (${parts.length > 1 ? `${parts[entry.file].name}, ` : ""}line ${entry.line} cannot be read)`;
  }
  if (entry.tags.some(([name]) => name === "Puzzle")) return `${index + 1}. Puzzle in ${entry.game.variant}`;
  const { white, black, result } = entry.record;
  const bare = entry.game.moves.slice(0, 12).join(" ") || (entry.game.fen ?? "The start position");
  return `${index + 1}. ${RESULTS[result].text} ${white || black ? `${white ?? "?"} – ${black ?? "?"}` : bare}`;
}

export class Library {
  #session;
  #explorer;
  #list = find("file-games", HTMLSelectElement);
  #number = find("game-number", HTMLInputElement);
  /** @type {OpenFile | null} */
  #file = null;
  #index = 0;
  /** @type {Slot | null} */
  #shown = null;
  /**
   * The game that was last opened from a list, and its version then.
   *
   * @type {{slot: Slot, study: Slot["study"]} | null}
   */
  #browsed = null;
  /** @type {WeakSet<Slot>} */
  #opened = new WeakSet();

  /**
   * @param {Session} session
   * @param {Explorer} explorer
   */
  constructor(session, explorer) {
    this.#session = session;
    this.#explorer = explorer;
    const chooser = find("file", HTMLInputElement);
    const openChosen = async (/** @type {FileList | null | undefined} */ list) => {
      const { compare } = new Intl.Collator(undefined, { numeric: true });
      if (list?.length) await this.open([...list].sort((one, other) => compare(one.name, other.name)));
    };
    button("open").onclick = () => chooser.click();
    chooser.onchange = async () => {
      await openChosen(chooser.files);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      openChosen(event.dataTransfer?.files);
    });
    this.#list.onchange = () => this.#choose(Number(this.#list.value));
    this.#number.onchange = () => this.#choose(Math.round(Number(this.#number.value)) - 1);
    this.#number.onkeydown = (event) => event.key !== "Enter" || this.#number.blur();
    button("previous-game").onclick = () => this.#choose(null, -1);
    button("next-game").onclick = () => this.#choose(null, 1);
    button("close-file").onclick = () => this.#show(null);
    button("keep-all").onclick = () =>
      session.update(async () => {
        if (this.#file) showMessage(await this.#keepAll(this.#file));
        return {};
      });
    session.watch(() => this.#markShown());
  }

  /**
   * Puts the first good game of some files on the board. If there is none, nothing changes.
   *
   * @param {File[]} sources
   * @param {string} variant
   */
  open(sources, variant = this.#session.state.study.variant) {
    const session = this.#session;
    const { maxFileBytes } = session.setup;
    const name = sources.length === 1 ? sources[0].name : `${sources.length} files`;
    const [it, is, holds] = sources.length === 1 ? ["it", "is", "holds"] : ["they", "are", "hold"];
    const read = async () => {
      if (bundled(sources).size > maxFileBytes) {
        throw new Error(`${it} ${is} over ${maxFileBytes / 2 ** 20} MiB. Open a part, such as the first 10,000 games`);
      }
      // Copies, because a match that is running goes on writing to its file.
      const parts = await Promise.all(sources.map(async (part) => new File([await part.arrayBuffer()], part.name)));
      const bytes = bundled(parts);
      const batch = await fetchGames(bytes, variant, 0);
      if (batch.total === 0) throw new Error(`${it} ${holds} no game or position`);
      const file = { name, parts, bytes, variant, batch, slots: new Map() };
      const good = batch.entries.findIndex((entry) => !("error" in entry));
      const bad = batch.entries.find((entry) => "error" in entry);
      if (good >= 0) {
        this.#show(file);
        const problem = batch.entries.some(wasRecent) ? await this.#keepAll(file) : "";
        this.#choose(good).then(() => {
          // On a phone the board is far above. Several games leave the page at their list.
          if (batch.total === 1) part("table").scrollIntoView({ block: "nearest" });
          if (problem) showMessage(problem);
          else if (bad) this.#complain(file, bad);
        });
      } else if (bad) this.#complain(file, bad);
      return null;
    };
    return session.update(read, (error) => session.report(error, (cause) => `${name} cannot be opened: ${cause}`));
  }

  /**
   * Puts every game of a file among the recent ones, as far as the storage goes. Gives what went wrong, if anything.
   *
   * @param {OpenFile} file
   */
  async #keepAll(file) {
    const { shelf } = this.#session;
    const { total, batch } = file.batch;
    const opened = new Set(file.slots.values());
    const copyOf = copyFinder(shelf.slots().filter((slot) => !opened.has(slot)));
    let kept = 0;
    let isFull = false;
    for (let first = 0; first < total && !isFull; first += batch) {
      const { entries } = first === file.batch.first ? file.batch : await fetchGames(file.bytes, file.variant, first);
      for (const [at, entry] of entries.entries()) {
        if ("error" in entry) continue;
        const fresh = unpacked(shelf, entry);
        const slot = this.#openedSlot(file, first + at) ?? copyOf(fresh) ?? fresh;
        if (shelf.standing(slot) === "new") shelf.store(slot);
        isFull = shelf.standing(slot) === "unstored";
        if (isFull && slot === fresh) shelf.forget(slot);
        if (isFull) break;
        file.slots.set(first + at, slot);
        this.#opened.add(slot);
        kept++;
      }
    }
    this.#browsed = null;
    file.kept = kept;
    if (this.#file === file) this.#show(file);
    const cause = isFull ? "The browser has no room for more" : "The others cannot be read";
    return kept < total ? `Recent has only ${kept} of the ${counted(total, "game")} of ${file.name}. ${cause}.` : "";
  }

  /**
   * @param {OpenFile} file
   * @param {BadEntry} entry
   */
  #complain({ name, parts, batch }, { file, line, error, fits: fitting = [] }) {
    // Among good games, one that happens to fit other rules is more likely just damaged.
    const fits = batch.entries.every((entry) => "error" in entry) ? fitting : [];
    const isOneLine = name === PASTED && batch.total === 1 && line === 1;
    const cause = isOneLine ? capitalised(error) : `${parts[file].name}, line ${line}: ${error}`;
    const offers = fits.map((game) => ({
      label: `Open as ${game.title}`,
      act: () => this.open(parts, game.name),
    }));
    const other = `This is not for the game on the board. It fits ${fits.map(({ title }) => title).join(" or ")}.`;
    showMessage(fits.length > 0 ? `${other}\n${cause}` : cause, offers);
  }

  /** @param {OpenFile | null} file */
  #show(file) {
    if (file !== this.#file) {
      this.#browsed = null;
      const played = file?.batch.entries.filter((entry) => "game" in entry && entry.game.moves.length > 0) ?? [];
      this.#explorer.open(played.length > 1 ? file : null);
    }
    this.#file = file;
    part("library").hidden = !file || file.batch.total < 2;
    if (!file) return;
    const { first, total, entries, batch } = file.batch;
    const last = first + entries.length;
    const link = (/** @type {number} */ value, /** @type {string} */ text) => html("option", { value }, text);
    part("file-name").textContent = file.name;
    const range = total > entries.length && `Games ${first + 1} to ${last} of ${total}`;
    const kept = file.kept && `${counted(file.kept, "game")} went to Recent`;
    part("file-range").textContent = [range, kept].filter(Boolean).join(" · ");
    // A whole match would fill the storage.
    button("keep-all").hidden = total > batch || file.kept === total;
    part("game-total").textContent = `of ${total}`;
    this.#number.max = String(total);
    this.#list.replaceChildren(
      ...(first > 0 ? [link(first - 1, `Games ${first - batch + 1} to ${first}…`)] : []),
      ...entries.map((entry, at) => link(first + at, summaryOf(entry, first + at, file.parts))),
      ...(last < total ? [link(last, `Games ${last + 1} to ${Math.min(last + batch, total)}…`)] : []),
    );
  }

  /** The list marks a game only while that is on the board. */
  #markShown() {
    const { slot } = this.#session.state;
    const [index] = [...(this.#file?.slots ?? [])].find(([, opened]) => opened === slot) ?? [];
    // Undo, and Recent, can bring back a game of the file too.
    if (index !== undefined && slot !== this.#shown) this.#point(index);
    this.#shown = slot;
    const value = String(index ?? "");
    if (this.#list.value !== value) this.#list.value = value;
  }

  /** @param {number} index */
  #point(index) {
    this.#index = index;
    this.#number.value = String(index + 1);
    button("next-game").disabled = index + 1 >= (this.#file?.batch.total ?? 0);
  }

  /**
   * @param {number | null} wanted The place of a game in the file; `null` for that of the last one chosen.
   * @param {number} step How far from there.
   */
  async #choose(wanted, step = 0) {
    const session = this.#session;
    const file = this.#file;
    if (!file) return;
    let index = 0;
    const isOpen = await session.change(async () => {
      index = Math.max(0, Math.min((wanted ?? this.#index) + step || 0, file.batch.total - 1));
      this.#point(index);
      const first = index - (index % file.batch.batch);
      if (first !== file.batch.first) {
        file.batch = await fetchGames(file.bytes, file.variant, first);
        if (this.#file === file) this.#show(file);
      }
      const entry = file.batch.entries[index - first];
      if (!("error" in entry)) return this.#opening(file, index, entry);
      this.#complain(file, entry);
      return null;
    });
    if (!isOpen) return;
    this.#forgetBrowsed();
    const entry = file.batch.entries[index - file.batch.first];
    const [fault] = entry && "faults" in entry ? entry.faults : [];
    if (fault) showMessage(capitalised(fault));
  }

  /**
   * @param {OpenFile} file
   * @param {number} index
   * @param {GoodEntry} entry
   */
  #opening(file, index, entry) {
    const slot = this.#openedSlot(file, index) ?? unpacked(this.#session.shelf, entry);
    file.slots.set(index, slot);
    // A position line stands for its last position, and a played game is read from its start.
    const { white, black, result } = entry.record;
    const isRead = !wasRecent(entry) && (white || black || result !== "none");
    const change = switchTo(this.#session, slot, isRead ? { at: ROOT } : {});
    return this.#isOnlyBrowsed(this.#session.state.slot) ? { ...change, undo: undefined } : change;
  }

  /**
   * The newest version of a game that was opened before, unless it has been deleted.
   *
   * @param {OpenFile} file
   * @param {number} index
   */
  #openedSlot({ slots }, index) {
    const { shelf } = this.#session;
    const slot = slots.get(index);
    const newest = slot && isBehind(shelf.standing(slot)) ? shelf.find(slot.key) : slot;
    if (newest && newest !== slot) this.#opened.add(newest);
    return newest;
  }

  /** @param {Slot} slot */
  #isOnlyBrowsed(slot) {
    const isUnchanged = slot === this.#browsed?.slot && slot.study === this.#browsed.study;
    return isUnchanged && !isBehind(this.#session.shelf.standing(slot));
  }

  /** Games that were only looked at are still in their file, and would flood the recent games. */
  #forgetBrowsed() {
    const { shelf, state } = this.#session;
    const old = this.#browsed?.slot;
    if (old === state.slot) return;
    if (old && this.#isOnlyBrowsed(old)) {
      shelf.forget(old);
      for (const [index, slot] of this.#file?.slots ?? []) if (slot === old) this.#file?.slots.delete(index);
    }
    const isNew = !this.#opened.has(state.slot);
    this.#opened.add(state.slot);
    this.#browsed = isNew ? { slot: state.slot, study: state.study } : null;
  }
}
