// The first click of a double click may close a dialog or a menu. The second is not meant for what lay beneath.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 6;

export function dropStrayClicks() {
  /** @type {{press: PointerEvent, cover: Element} | null} */
  let last = null;
  let isStray = false;

  /** @param {PointerEvent} event */
  function follows(event) {
    if (!last || last.cover.getClientRects().length > 0) return false;
    const { clientX, clientY, timeStamp } = last.press;
    const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    return event.timeStamp - timeStamp < DOUBLE_CLICK_MS && distance < DOUBLE_CLICK_PIXELS;
  }

  /** @param {MouseEvent} event */
  function drop(event) {
    // Only the keyboard makes a click with no count.
    if (!isStray || (event.type === "click" && event.detail === 0)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function onPress(event) {
    const cover =
      event.target instanceof Element && event.target.closest("dialog, #message, #choices, .warnings button");
    isStray = follows(event);
    last = cover ? { press: event, cover } : null;
    drop(event);
  }

  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", drop, { capture: true });
}
