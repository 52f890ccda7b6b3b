// Games coming in and going out: the FEN box, saving a PGN, and stepping through the games of a file.

import { button, capitalised, causeOf, find, html, part, showError, showMessage } from "../dom.js";
import { begin, lineOf } from "../model/actions.js";
import { fetchGames, fetchPgn } from "../model/api.js";
import { RESULTS } from "../model/score.js";
import { takesText } from "./controls.js";

/** @import { Batch, Entry, Side } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** @typedef {{name: string, bytes: Blob, variant: string, batch: Batch}} OpenFile */

const PASTED = "The pasted text";

/**
 * @param {Entry} entry
 * @param {number} index
 */
function summaryOf(entry, index) {
  if ("error" in entry) return `${index + 1}. (line ${entry.line} cannot be read)`;
  const { white, black, result } = entry.record;
  const players = white || black ? `${white ?? "?"} – ${black ?? "?"}` : (entry.game.fen ?? entry.game.variant);
  return `${index + 1}. ${RESULTS[result].text} ${players}`;
}

export class Library {
  #session;
  #list = find("file-games", HTMLSelectElement);
  #number = find("game-number", HTMLInputElement);
  /** @type {OpenFile | null} */
  #file = null;
  #index = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const chooser = find("file", HTMLInputElement);
    const openFirst = (/** @type {FileList | null | undefined} */ files) =>
      files?.[0] && this.open(files[0].name, files[0]);
    button("open").onclick = () => chooser.click();
    chooser.onchange = async () => {
      await openFirst(chooser.files);
      chooser.value = "";
    };
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => openFirst(event.dataTransfer?.files) && event.preventDefault());
    this.#list.onchange = () => this.#choose(Number(this.#list.value));
    this.#number.onchange = () => this.#choose(Math.round(Number(this.#number.value)) - 1);
    button("previous-game").onclick = () => this.#choose(this.#index - 1);
    button("next-game").onclick = () => this.#choose(this.#index + 1);
    button("close-file").onclick = () => this.#show(null);
  }

  /**
   * Puts a file's first good game on the board. If there is none, nothing changes.
   *
   * @param {string} name
   * @param {Blob} source
   */
  async open(name, source) {
    const { variant } = this.#session.state.line;
    const { maxFileBytes } = this.#session.setup;
    try {
      if (source.size > maxFileBytes) {
        throw new Error(`it is over ${maxFileBytes / 2 ** 20} MiB. Open a part of it, such as its first 10,000 lines`);
      }
      // A copy, because a match that is running goes on writing to the file.
      const bytes = new Blob([await source.arrayBuffer()]);
      const batch = await fetchGames(bytes, variant, 0);
      if (batch.total === 0) throw new Error("it holds no game or position");
      const good = batch.entries.findIndex((entry) => !("error" in entry));
      const bad = batch.entries.find((entry) => "error" in entry);
      if (good >= 0) {
        this.#show({ name, bytes, variant, batch });
        await this.#choose(good);
        // On a phone the board is far above. Several games leave the page at their list.
        if (batch.total === 1) part("table").scrollIntoView({ block: "nearest" });
      }
      if (bad) this.#complain(name, batch, bad);
    } catch (error) {
      showMessage(`${name} cannot be opened: ${causeOf(error)}`);
    }
  }

  /**
   * @param {string} name
   * @param {Batch} batch
   * @param {{line: number, error: string}} entry
   */
  #complain(name, batch, { line, error }) {
    showMessage(
      name === PASTED && batch.total === 1 && line === 1 ? capitalised(error) : `${name}, line ${line}: ${error}`,
    );
  }

  /** @param {OpenFile | null} file */
  #show(file) {
    this.#file = file;
    part("library").hidden = !file || file.batch.total < 2;
    if (!file) return;
    const { first, total, entries } = file.batch;
    part("file-name").textContent = file.name;
    part("game-total").textContent = `of ${total}`;
    this.#number.max = String(total);
    this.#list.replaceChildren(
      ...entries.map((entry, at) => html("option", { value: first + at }, summaryOf(entry, first + at))),
    );
  }

  /** @param {number} wanted */
  async #choose(wanted) {
    const file = this.#file;
    if (!file) return;
    const index = (this.#index = Math.max(0, Math.min(wanted || 0, file.batch.total - 1)));
    const first = index - (index % file.batch.batch);
    if (first !== file.batch.first) {
      const batch = await fetchGames(file.bytes, file.variant, first).catch(showError);
      if (!batch || this.#file !== file || this.#index !== index) return;
      file.batch = batch;
      this.#show(file);
    }
    this.#list.value = String(index);
    this.#number.value = String(index + 1);
    const entry = file.batch.entries[index - first];
    if ("error" in entry) return this.#complain(file.name, file.batch, entry);
    showMessage("");
    // A position line stands for its last position, and a played game is read from its start.
    const { game, record } = entry;
    const isPlayed = !!(record.white || record.black || record.result !== "none");
    const line = lineOf(game, isPlayed ? record : null);
    await this.#session.change(() => begin(line, isPlayed ? 0 : game.moves.length, { white: null, black: null }));
  }
}

/**
 * @param {Session} session
 * @param {Library} library
 */
export function addFenBox(session, library) {
  const box = find("fen", HTMLTextAreaElement);
  /** The FEN that the box last showed, and whether the user has changed the text since without loading it. */
  let [shown, isEdited] = ["", false];
  const load = (/** @type {string} */ text) => {
    isEdited = false;
    return library.open(PASTED, new Blob([text]));
  };
  box.oninput = () => (isEdited = true);
  part("fen-form").onsubmit = (event) => {
    event.preventDefault();
    load(box.value);
  };
  box.onfocus = () => box.select();
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    load(box.value);
  };
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !takesText(event.target)) load(text);
  });
  button("copy").onclick = async () => {
    box.value = session.view.fen;
    try {
      await navigator.clipboard.writeText(box.value);
      button("copy").textContent = "Copied";
    } catch {
      box.focus();
      showMessage("The browser does not let the page copy. The FEN is selected: copy it with the keyboard.");
    }
  };
  session.watch(() => {
    // An engine's move must not wipe out what is being typed.
    const { fen } = session.view;
    if (isEdited && (fen === shown || document.activeElement === box)) return;
    if (fen !== shown) button("copy").textContent = "Copy";
    if (box.value !== fen) box.value = fen;
    [shown, isEdited] = [fen, false];
  });
}

/** @param {Session} session */
export function offerSaving(session) {
  async function save() {
    const { line } = session.state;
    const now = new Date();
    const today = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((it) => String(it).padStart(2, "0"));
    const nameOf = (/** @type {Side} */ side) => session.playerName(side).replace(/^(You)?$/, "Player");
    const { pgn } = await fetchPgn(line, {
      white: nameOf("white"),
      black: nameOf("black"),
      date: line.record ? null : today.join("."),
      result: session.view.ending?.result ?? line.record?.result ?? "none",
      remark: line.record?.remark ?? session.view.ending?.text ?? null,
    });
    const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `${line.variant}-${today.join("-")}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  button("save").onclick = () => save().catch(showError);
}
