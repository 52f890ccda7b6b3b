// A double click, or a key that is held down, works a button once. The second time it would act on another move, or
// hit another button that has taken its place.

/** The buttons that change nothing but the view. */
const REPEATABLE = "#back, #forward, #previous-game, #next-game, #zoom button";

/** @param {EventTarget | null} target */
export const mayRepeat = (target) => target instanceof Element && !!target.closest(REPEATABLE);

export function dropRepeats() {
  /** @param {Event} event */
  function drop(event) {
    if (mayRepeat(event.target)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  const isOnButton = (/** @type {Event} */ { target }) => target instanceof Element && target.closest("button");
  addEventListener("click", (event) => event.detail > 1 && isOnButton(event) && drop(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), { capture: true });
}
