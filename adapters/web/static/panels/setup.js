// The dialog for a new game: the game and its variant, who plays, and at what level.

import { button, capitalised, causeOf, find, html, part, showMessage } from "../dom.js";
import { begin, cut, lineOf } from "../model/actions.js";
import { FULL_SKILL } from "../model/engine.js";
import { usualSeat } from "../model/saved.js";

/** @import { Listing, Seat, Setup, State } from "../types.js" */
/** @import { Session } from "../model/session.js" */

const MOVE_TIMES_MS = [50, 200, 500, 1000, 3000, 10_000, 30_000];
const OTHER = "other";

/** The fields that choose one engine and its strength. */
class SeatFields {
  legend = html("legend");
  #engine = html("select", { class: "seat-engine" });
  #skill = html("input", { class: "seat-skill", type: "range", min: 0, max: FULL_SKILL, "aria-label": "Level" });
  #movetime = html("select", { class: "seat-time" });
  #level = html("span");
  #engines;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#engines = setup.engines;
    this.#engine.append(...setup.engines.map(({ name }, value) => html("option", { value }, name)));
    this.#movetime.append(...MOVE_TIMES_MS.map((value) => html("option", { value }, `${value / 1000} s`)));
    const engine = html("label", { class: "wide" }, "Engine", this.#engine);
    engine.hidden = setup.engines.length < 2;
    const fields = [
      engine,
      html("label", {}, this.#level, this.#skill),
      html("label", {}, "Time a move", this.#movetime),
    ];
    this.element = html("fieldset", { class: "seat" }, this.legend, html("div", { class: "fields" }, ...fields));
    this.element.oninput = () => this.#describe();
    this.seat = usualSeat(setup);
  }

  /** @returns {Seat} */
  get seat() {
    const movetime = Number(this.#movetime.value) || MOVE_TIMES_MS[2];
    return { engine: Number(this.#engine.value), skill: Number(this.#skill.value), movetime };
  }

  set seat({ engine, skill, movetime }) {
    this.#engine.value = String(engine);
    this.#skill.value = String(skill);
    this.#movetime.value = String(movetime);
    this.#describe();
  }

  #describe() {
    const { engine, skill } = this.seat;
    const remark = skill === 0 ? " (beginner)" : skill === FULL_SKILL ? " (full strength)" : ` of ${FULL_SKILL}`;
    this.#skill.disabled = !this.#engines[engine].hasSkill;
    this.#level.textContent = this.#skill.disabled ? "This engine has no levels" : `Level ${skill}${remark}`;
  }
}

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
  #seats;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#seats = [new SeatFields(session.setup), new SeatFields(session.setup)];
    part("setup-seats").append(...this.#seats.map((fields) => fields.element));
    this.#game.append(...gameGroups(session.setup.games));
    this.#game.onchange = () => this.#listVariants(this.#game.value);
    this.#form.onchange = () => this.#arrange();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    button("new-game").onclick = () => this.#open();
    button("setup-cancel").onclick = () => this.#dialog.close();
  }

  /** @param {"mode" | "side"} name */
  #choice(name) {
    return /** @type {RadioNodeList} */ (this.#form.elements.namedItem(name));
  }

  get #listing() {
    return this.#session.setup.games[this.#game.selectedIndex];
  }

  #open() {
    const { state, view } = this.#session;
    const engines = [state.seats.white, state.seats.black].filter((seat) => seat !== null);
    engines.forEach((seat, index) => (this.#seats[index].seat = seat));
    this.#choice("mode").value = ["friend", "engine", "watch"][engines.length];
    if (this.#choice("side").value !== "random") this.#choice("side").value = state.seats.white ? "black" : "white";
    this.#game.value = view.about.name;
    this.#listVariants(state.line.variant);
    this.#goesOn.checked = false;
    this.#goesOn.disabled = !!view.scene.result;
    part("setup-error").textContent = "";
    this.#arrange();
    this.#dialog.showModal();
  }

  /** @param {string} chosen */
  #listVariants(chosen) {
    const { name, defaults, variants, numbers } = this.#listing;
    const numbersOf = (/** @type {string} */ variant) => variant.slice(name.length + 1) || defaults.join("-");
    const labelOf = (/** @type {string} */ variant) =>
      variant === name ? `${numbersOf(name)} standard`.trim() : numbersOf(variant);
    this.#variant.replaceChildren(...variants.map((value) => html("option", { value }, labelOf(value))));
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
    this.#game.disabled = this.#variant.disabled = this.#goesOn.checked;
    part("setup-counts").hidden = this.#listing.defaults.length === 0;
    part("setup-other").hidden = this.#variant.value !== OTHER || this.#goesOn.checked;
    part("setup-side").hidden = mode !== "engine";
    first.element.hidden = mode === "friend";
    second.element.hidden = mode !== "watch";
    first.legend.textContent = mode === "watch" ? "White" : "Opponent";
    second.legend.textContent = "Black";
  }

  /** @returns {State["seats"]} */
  #chosenSeats() {
    const [first, second] = this.#seats.map((fields) => fields.seat);
    const [mode, side] = [this.#choice("mode").value, this.#choice("side").value];
    if (mode !== "engine") return mode === "watch" ? { white: first, black: second } : { white: null, black: null };
    const playsWhite = side === "random" ? Math.random() < 0.5 : side === "white";
    return playsWhite ? { white: null, black: first } : { white: first, black: null };
  }

  async #start() {
    const isOther = this.#variant.value === OTHER;
    const variant = isOther ? `${this.#listing.name}-${this.#numbers.value.replaceAll(",", "-")}` : this.#variant.value;
    const start = () => {
      const { line, ply } = this.#session.state;
      if (this.#goesOn.checked) return begin({ ...cut(line, ply), record: null }, ply, this.#chosenSeats());
      return begin(lineOf({ variant, fen: null, moves: [] }), 0, this.#chosenSeats());
    };
    const refuse = (/** @type {unknown} */ error) => (part("setup-error").textContent = capitalised(causeOf(error)));
    if (!(await this.#session.change(start, refuse))) return;
    showMessage("");
    this.#dialog.close();
  }
}
