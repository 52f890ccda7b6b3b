// The dialog of recent games, in which each can be opened, saved or deleted.

import { button, capitalised, causeOf, counted, find, html, part } from "../dom.js";
import { switchTo } from "../model/edits.js";
import { newStudy, pairingOf, resultOf } from "../model/study.js";
import { mainLine } from "../model/tree.js";
import { savePgn } from "./saving.js";

/** @import { Setup, Study } from "../types.js" */
/** @import { Change, Session } from "../model/session.js" */
/** @import { Item } from "../model/shelf.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const UNDO_LABEL = "Undo deleting the game";

/**
 * @param {Setup} setup
 * @param {Study} study
 */
function titleOf({ games }, { variant }) {
  const fitting = games.filter(({ name }) => `${variant}-`.startsWith(`${name}-`));
  return fitting.sort((one, other) => other.name.length - one.name.length).at(0)?.title ?? variant;
}

/** @param {Study} study */
function summaryOf(study) {
  const moves = mainLine(study).length;
  const others = study.nodes.length - 1 - moves;
  const size = counted(moves, "move") + (others > 0 ? `, and ${others} in side lines` : "");
  return [resultOf(study)?.text, size].filter(Boolean).join(" · ");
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
    button("recent-close").onclick = () => this.#dialog.close();
    button("recent-undo").onclick = () => session.undo();
    button("recent-save").onclick = () =>
      this.#save(session.shelf.list().flatMap((item) => ("study" in item ? item.study : [])));
    part("recent-address").textContent = location.host;
    session.shelf.onChange = () => this.#draw();
    session.watch(() => this.#draw());
  }

  #fail = (/** @type {unknown} */ error) => (part("recent-error").textContent = capitalised(causeOf(error)));

  /** @param {Study[]} studies */
  #save(studies) {
    part("recent-error").textContent = "";
    savePgn(studies).catch(this.#fail);
  }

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
    button("recent-save").disabled = !items.some((item) => "study" in item);
    button("recent-undo").hidden = this.#session.undoLabel !== UNDO_LABEL;
  }

  /** @param {string} key */
  #makeRow(key) {
    const session = this.#session;
    const slot = () => session.shelf.find(key);
    const open = html("button", { class: "open" }, html("b"), html("bdi"), html("small"), html("small"));
    const save = html("button", { class: "save" }, "Save");
    const remove = html("button", { class: "delete" }, "Delete");
    open.onclick = async () => {
      const edit = () => {
        const found = slot();
        return found && (found === session.state.slot ? {} : switchTo(session, found));
      };
      if (await session.change(edit, this.#fail)) this.#dialog.close();
    };
    save.onclick = () => this.#save([slot()?.study ?? []].flat());
    remove.onclick = (event) => event.detail < 2 && this.#remove(key);
    return html("li", { "data-key": key }, open, save, remove);
  }

  /**
   * @param {Element} row
   * @param {Item} item
   */
  #describe(row, item) {
    const { setup, state } = this.#session;
    const isShown = item.key === state.slot.key && !state.slot.isOutdated;
    const when = [WHEN.format(item.time), isShown && "on the board", "study" in item && !item.isStored && "not stored"];
    const texts =
      "study" in item
        ? [titleOf(setup, item.study), pairingOf(item.study), summaryOf(item.study), when.filter(Boolean).join(" · ")]
        : ["A game that cannot be opened", "", capitalised(item.fault), ""];
    const [open, save] = row.querySelectorAll("button");
    texts.forEach((text, at) => open.children[at].textContent !== text && (open.children[at].textContent = text));
    open.disabled = save.disabled = !("study" in item);
    row.classList.toggle("shown", isShown);
  }

  /** @param {string} key */
  async #remove(key) {
    const session = this.#session;
    const { shelf, state } = session;
    const isShown = key === state.slot.key;
    const { variant, seats } = state.study;
    // The game must leave the board first, or it would be stored again.
    const leave = () => ({ ...switchTo(session, shelf.slotFor(newStudy(variant, seats))), undo: undefined });
    if (isShown && !(await session.change(leave, this.#fail))) return;
    await session.change(() => {
      const putBack = shelf.remove(key);
      /** @returns {Change} */
      const edit = () => {
        putBack();
        const slot = isShown ? shelf.find(key) : null;
        return slot ? { ...switchTo(session, slot, { at: state.at }), undo: undefined } : {};
      };
      return { undo: { label: UNDO_LABEL, edit } };
    }, this.#fail);
  }
}
