// A bar of White's wins, the draws and Black's wins.

import { html } from "../dom.js";

/** @import { Outcomes } from "../types.js" */

/** A narrower part of a bar has no room for its figure. */
const LEAST_LABELLED = 0.18;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {Outcomes} outcomes
 * @param {number} whole What they leave of this stays empty.
 * @param {string} words
 */
export function outcomeBar(outcomes, whole, words) {
  const parts = /** @type {const} */ (["p1win", "draw", "p2win"]).map((key) => {
    const share = outcomes[key] / whole;
    const segment = html("span", { class: key }, share < LEAST_LABELLED ? "" : percent(share));
    segment.style.flexGrow = String(share);
    return segment;
  });
  return html("span", { class: "outcomes", role: "img", title: words, "aria-label": words }, ...parts);
}
