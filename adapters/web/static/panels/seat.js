// The fields of the dialog for a new game that choose one engine and its strength.

import { html } from "../dom.js";
import { FULL_SKILL } from "../model/engine.js";
import { usualSeat } from "../model/players.js";

/** @import { Seat, Setup } from "../types.js" */

const MOVE_TIMES_MS = [50, 200, 500, 1000, 3000, 10_000, 30_000];

export class SeatFields {
  legend = html("legend");
  #engine = html("select", { class: "seat-engine" });
  #skill = html("input", { class: "seat-skill", type: "range", min: 0, max: FULL_SKILL, "aria-label": "Level" });
  #movetime = html("select", { class: "seat-time" });
  #level = html("span");
  #engineField = html("label", { class: "wide" }, "Engine", this.#engine);
  timeField = html("label", {}, "Time a move", this.#movetime);
  #setup;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#movetime.append(...MOVE_TIMES_MS.map((value) => html("option", { value }, `${value / 1000} s`)));
    const fields = [this.#engineField, html("label", {}, this.#level, this.#skill), this.timeField];
    this.element = html("fieldset", { class: "seat" }, this.legend, html("div", { class: "fields" }, ...fields));
    this.element.oninput = () => this.#describe();
    this.fill(setup, usualSeat(setup));
  }

  /** @returns {Seat} */
  get seat() {
    const { name, hasSkill } = this.#setup.engines[this.#engine.selectedIndex];
    const movetime = Number(this.#movetime.value) || MOVE_TIMES_MS[2];
    return { engine: name, skill: hasSkill ? Number(this.#skill.value) : null, movetime };
  }

  /**
   * @param {Setup} setup
   * @param {Seat} seat
   */
  fill(setup, { engine, skill, movetime } = this.seat) {
    const { engines } = setup;
    const index = engines.findIndex(({ name }) => name === engine);
    this.#setup = setup;
    this.#engine.replaceChildren(...engines.map(({ name }) => html("option", { value: name }, name)));
    this.#engine.selectedIndex = Math.max(0, index);
    this.#engineField.hidden = engines.length < 2 && index === 0;
    if (skill !== null) this.#skill.value = String(skill);
    this.#movetime.value = String(movetime);
    this.#describe();
  }

  #describe() {
    const { skill } = this.seat;
    const remark = skill === 0 ? " (beginner)" : skill === FULL_SKILL ? " (full strength)" : ` of ${FULL_SKILL}`;
    this.#skill.disabled = skill === null;
    this.#level.textContent = skill === null ? "This engine has no levels" : `Level ${skill}${remark}`;
  }
}
