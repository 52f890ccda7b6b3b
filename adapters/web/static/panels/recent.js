// The dialog of recent games, in which each can be opened, saved or deleted.

import { button, capitalised, causeOf, counted, find, html, part } from "../dom.js";
import { switchTo } from "../model/edits.js";
import { isBehind } from "../model/shelf.js";
import { newStudy, pairingOf, resultOf } from "../model/study.js";
import { packed } from "../model/transfer.js";
import { mainLine } from "../model/tree.js";
import { savePgn } from "./saving.js";

/** @import { Setup, Study } from "../types.js" */
/** @import { Change, Session } from "../model/session.js" */
/** @import { Item, Slot } from "../model/shelf.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const UNDO_LABEL = "Undo deleting the game";
/** How many of its first moves a row shows, and how many of its last. */
const END_MOVES = 4;

/**
 * @param {Setup} setup
 * @param {Study} study
 */
function titleOf({ games }, { variant }) {
  const fitting = games.filter(({ name }) => `${variant}-`.startsWith(`${name}-`));
  const listing = fitting.sort((one, other) => other.name.length - one.name.length).at(0);
  if (!listing || listing.name === variant) return listing?.title ?? variant;
  const { name, title, labels, variants } = listing;
  return `${title}, ${labels[variants.indexOf(variant)] ?? variant.slice(name.length + 1)}`;
}

/** @param {Study} study */
function summaryOf(study) {
  const moves = mainLine(study).length;
  const others = study.nodes.length - 1 - moves;
  const size = counted(moves, "move") + (others > 0 ? `, and ${others} in side lines` : "");
  const comments = study.nodes.filter((node) => node.comment).length;
  const tag = (/** @type {string} */ wanted, /** @type {(value: string) => string} */ words) =>
    study.tags.filter(([name, value]) => name === wanted && !/^[-?]?$/.test(value)).map(([, value]) => words(value));
  const facts = [
    ...tag("Puzzle", () => "Puzzle"),
    ...tag("Event", String),
    ...tag("Round", (round) => `round ${round}`),
    resultOf(study)?.text,
    size,
    comments > 0 && counted(comments, "comment"),
    study.clock && `${Number((study.clock.base / 60_000).toFixed(2))} min + ${study.clock.increment / 1000} s`,
  ];
  return capitalised(facts.filter(Boolean).join(" · "));
}

/**
 * How a game began, and where it stands.
 *
 * @param {Study} study
 */
function movesOf(study) {
  const moves = mainLine(study).map(({ text, move }) => text ?? move);
  if (moves.length > 2 * END_MOVES) moves.splice(END_MOVES, moves.length - 2 * END_MOVES, "…");
  return [study.fen && `From ${study.fen}`, moves.join(", ")].filter(Boolean).join(" · ");
}

export class RecentDialog {
  #session;
  #dialog = find("recent", HTMLDialogElement);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    button("show-recent").onclick = () => {
      part("recent-error").textContent = "";
      this.#dialog.showModal();
      this.#draw();
    };
    this.#dialog.addEventListener("click", () => (part("recent-error").textContent = ""), { capture: true });
    button("recent-close").onclick = () => this.#dialog.close();
    button("recent-undo").onclick = () => session.undo();
    button("recent-save").onclick = () => {
      const { shelf } = session;
      const studies = shelf.slots().map((slot) => packed(shelf, slot));
      const faults = shelf.list().flatMap((item) => ("fault" in item ? item.fault : []));
      savePgn(studies, faults).catch(this.#fail);
    };
    part("recent-address").textContent = location.host;
    session.shelf.watch(() => this.#draw());
    session.watch(() => this.#draw());
  }

  #fail = (/** @type {unknown} */ error) => (part("recent-error").textContent = capitalised(causeOf(error)));

  #draw() {
    if (!this.#dialog.open) return;
    const items = this.#session.shelf.list();
    const list = part("recent-games");
    // A row stays while its game goes on, so that no click on it is lost.
    const rows = items.map((item) => {
      const row =
        [...list.children].find((old) => old.getAttribute("data-key") === item.key) ?? this.#makeRow(item.key);
      this.#describe(row, item);
      return row;
    });
    if (rows.length !== list.children.length || rows.some((row) => !row.isConnected)) list.replaceChildren(...rows);
    button("recent-save").disabled = !items.some((item) => "slot" in item);
    button("recent-undo").hidden = this.#session.undoLabel !== UNDO_LABEL;
  }

  /** @param {string} key */
  #makeRow(key) {
    const session = this.#session;
    const slot = () => session.shelf.find(key);
    const open = html("button", { class: "open" }, html("b"), html("bdi"), html("small"), html("small"), html("small"));
    const save = html("button", { class: "save" }, "Save");
    const remove = html("button", { class: "delete" }, "Delete");
    open.onclick = async () => {
      const edit = () => {
        const found = slot();
        return found && (found === session.state.slot ? {} : switchTo(session, found));
      };
      if (await session.change(edit, this.#fail)) this.#dialog.close();
    };
    save.onclick = () => savePgn([slot()?.study ?? []].flat()).catch(this.#fail);
    remove.onclick = () => this.#remove(key);
    return html("li", { "data-key": key }, open, save, remove);
  }

  /**
   * @param {Element} row
   * @param {Item} item
   */
  #describe(row, item) {
    const { setup, state, shelf } = this.#session;
    const isShown = "slot" in item && item.slot === state.slot;
    /** @param {Slot} slot */
    const textsOf = (slot) => {
      const { study, time } = slot;
      const when = [WHEN.format(time), isShown && "on the board", shelf.standing(slot) === "unstored" && "not stored"];
      return [
        titleOf(setup, study),
        pairingOf(study),
        summaryOf(study),
        movesOf(study),
        when.filter(Boolean).join(" · "),
      ];
    };
    const texts =
      "slot" in item ? textsOf(item.slot) : ["A game that cannot be opened", "", capitalised(item.fault), "", ""];
    const [open, save] = row.querySelectorAll("button");
    texts.forEach((text, at) => open.children[at].textContent !== text && (open.children[at].textContent = text));
    open.disabled = save.disabled = !("slot" in item);
    row.classList.toggle("shown", isShown);
  }

  /** @param {string} key */
  async #remove(key) {
    const session = this.#session;
    const { shelf, state } = session;
    const isShown = key === state.slot.key && !isBehind(shelf.standing(state.slot));
    const { variant, seats } = state.study;
    // An engine that began at once would put a new game in the deleted one's row.
    const place = { paused: !!seats.white };
    const leave = () => ({ ...switchTo(session, shelf.slotFor(newStudy(variant, seats)), place), undo: undefined });
    if (isShown && !(await session.change(leave, this.#fail))) return;
    await session.change(() => {
      const putBack = shelf.remove(key);
      /** @returns {Change} */
      const edit = () => {
        putBack();
        return isShown ? { ...switchTo(session, state.slot, { at: state.at }), undo: undefined } : {};
      };
      return { undo: { label: UNDO_LABEL, edit } };
    }, this.#fail);
  }
}
