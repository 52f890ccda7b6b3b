// The dialog for a new game: the game and its variant, who plays, at what level and with what clock.

import { button, capitalised, causeOf, find, html, part } from "../dom.js";
import { ServerGone, fetchView } from "../model/api.js";
import { switchTo } from "../model/edits.js";
import { goingOnFrom, newStudy } from "../model/study.js";
import { SeatFields } from "./seat.js";

/** @import { Listing, Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */

const OTHER = "other";

/**
 * A group for each game, with an option for each set of its rules.
 *
 * @param {Listing[]} listings
 */
function gameGroups(listings) {
  const option = (/** @type {Listing} */ { name, title, isOurs }) =>
    html("option", { value: name }, isOurs ? `${title} – our variant` : title);
  return [...new Set(listings.map(({ game }) => game))].map((label) =>
    html("optgroup", { label }, ...listings.filter(({ game }) => game === label).map(option)),
  );
}

export class SetupDialog {
  #session;
  #dialog = find("setup", HTMLDialogElement);
  #form = find("setup-form", HTMLFormElement);
  #game = find("setup-game", HTMLSelectElement);
  #variant = find("setup-variant", HTMLSelectElement);
  #numbers = find("setup-numbers", HTMLInputElement);
  #goesOn = find("setup-continue", HTMLInputElement);
  #hasClock = find("setup-clock", HTMLInputElement);
  #minutes = find("setup-minutes", HTMLInputElement);
  #increment = find("setup-increment", HTMLInputElement);
  #seats;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#seats = [new SeatFields(session.setup), new SeatFields(session.setup)];
    part("setup-seats").append(...this.#seats.map((fields) => fields.element));
    this.#game.append(...gameGroups(session.setup.games));
    this.#game.onchange = () => this.#listVariants(this.#game.value);
    this.#form.onchange = () => this.#arrange();
    this.#form.oninput = () => (part("setup-error").textContent = "");
    // Engines play on behind the dialog.
    session.watch(() => this.#dialog.open && this.#arrange());
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    button("new-game").onclick = () => this.#open(false);
    button("new-game").addEventListener("go-on", () => this.#open(true));
    button("setup-cancel").onclick = () => this.#dialog.close();
  }

  /** @param {"mode" | "side"} name */
  #choice(name) {
    return /** @type {RadioNodeList} */ (this.#form.elements.namedItem(name));
  }

  get #listing() {
    return this.#session.setup.games[this.#game.selectedIndex];
  }

  /** @param {boolean} goesOn */
  async #open(goesOn) {
    await this.#session.update(() => this.#session.refreshSetup().then(() => null));
    const { state, setup } = this.#session;
    const { seats, clock } = state.study;
    const engines = [seats.white, seats.black].filter((seat) => seat !== null);
    this.#seats.forEach((fields, index) => fields.fill(setup, engines[index]));
    this.#hasClock.checked = !!clock;
    if (clock) this.#minutes.valueAsNumber = clock.base / 60_000;
    if (clock) this.#increment.valueAsNumber = clock.increment / 1000;
    this.#choice("mode").value = ["friend", "engine", "watch"][engines.length];
    if (this.#choice("side").value !== "random") this.#choice("side").value = seats.white ? "black" : "white";
    this.#chooseGameOnBoard();
    this.#goesOn.checked = goesOn;
    part("setup-error").textContent = "";
    this.#arrange();
    this.#dialog.showModal();
  }

  #chooseGameOnBoard() {
    const { view, state } = this.#session;
    this.#game.value = view.about.name;
    this.#listVariants(state.study.variant);
  }

  /** @param {string} chosen */
  #listVariants(chosen) {
    const { name, defaults, variants, labels, numbers } = this.#listing;
    const numbersOf = (/** @type {string} */ variant) => variant.slice(name.length + 1) || defaults.join("-");
    const labelOf = (/** @type {number} */ index) => labels[index] + (index === 0 ? " (the usual game)" : "");
    this.#variant.replaceChildren(...variants.map((value, index) => html("option", { value }, labelOf(index))));
    if (defaults.length > 0) this.#variant.append(html("option", { value: OTHER }, "Other…"));
    this.#variant.value = variants.includes(chosen) ? chosen : OTHER;
    this.#variant.title = capitalised(numbers);
    this.#numbers.value = numbersOf(chosen);
    part("setup-numbers-help").textContent = capitalised(numbers);
  }

  /** Shows the fields that the choices so far call for. */
  #arrange() {
    const mode = this.#choice("mode").value;
    const [first, second] = this.#seats;
    this.#goesOn.disabled = !!this.#session.view.scene.result;
    this.#goesOn.checked &&= !this.#goesOn.disabled;
    if (this.#goesOn.checked) this.#chooseGameOnBoard();
    this.#game.disabled = this.#variant.disabled = this.#numbers.disabled = this.#goesOn.checked;
    part("setup-counts").hidden = this.#listing.defaults.length === 0;
    part("setup-other").hidden = this.#variant.value !== OTHER;
    part("setup-side").hidden = mode !== "engine";
    part("setup-times").hidden = this.#minutes.disabled = this.#increment.disabled = !this.#hasClock.checked;
    first.timeField.hidden = second.timeField.hidden = this.#hasClock.checked;
    first.element.hidden = mode === "friend";
    second.element.hidden = mode !== "watch";
    first.legend.textContent = mode === "watch" ? "White" : "Opponent";
    second.legend.textContent = "Black";
  }

  /** @returns {Study["seats"]} */
  #chosenSeats() {
    const [first, second] = this.#seats.map((fields) => fields.seat);
    const mode = this.#choice("mode").value;
    const side = this.#choice("side").value;
    if (mode !== "engine") return mode === "watch" ? { white: first, black: second } : { white: null, black: null };
    const playsWhite = side === "random" ? Math.random() < 0.5 : side === "white";
    return playsWhite ? { white: null, black: first } : { white: first, black: null };
  }

  /** The name of the game with its numbers, in its standard form. */
  async #chosenVariant() {
    if (this.#variant.value !== OTHER) return this.#variant.value;
    const { name, title, numbers } = this.#listing;
    const typed = this.#numbers.value.trim();
    const refusal = new Error(`${title} takes ${numbers}.`);
    // A name is read leniently: `-7` would pass for 7, and `swap` for other rules.
    if (!/^\d+((\s*[-,]\s*|\s+)\d+)*$/.test(typed)) throw refusal;
    try {
      const variant = [name, ...typed.split(/\D+/)].join("-");
      return (await fetchView({ variant, fen: null, moves: [] }, [])).game.variant;
    } catch (error) {
      throw error instanceof ServerGone ? error : refusal;
    }
  }

  #chosenClock() {
    const base = Math.round(60_000 * this.#minutes.valueAsNumber);
    return this.#hasClock.checked ? { base, increment: Math.round(1000 * this.#increment.valueAsNumber) } : null;
  }

  async #start() {
    const session = this.#session;
    const start = async () => {
      // The form may have been sent twice.
      if (!this.#dialog.open) return null;
      const { study, at } = session.state;
      const fresh = newStudy(await this.#chosenVariant(), this.#chosenSeats(), this.#chosenClock());
      const slot = session.shelf.slotFor(this.#goesOn.checked ? goingOnFrom(fresh, study, at) : fresh);
      return switchTo(session, slot, { paused: false });
    };
    const fail = (/** @type {unknown} */ error) => (part("setup-error").textContent = capitalised(causeOf(error)));
    if (await session.change(start, fail)) this.#dialog.close();
  }
}
