// The FEN box, and text that is pasted onto the page.

import { button, find, part, showMessage } from "../dom.js";
import { isLink } from "../model/link.js";
import { takesText } from "./controls.js";
import { PASTED } from "./library.js";
import { openLink } from "./sharing.js";

/** @import { Session } from "../model/session.js" */
/** @import { Library } from "./library.js" */

/**
 * @param {Session} session
 * @param {Library} library
 */
export function addFenBox(session, library) {
  const box = find("fen", HTMLTextAreaElement);
  /** The FEN that the box last showed, and whether the user has changed the text since without loading it. */
  let shown = "";
  let isEdited = false;
  const load = (/** @type {string} */ text) => {
    isEdited = false;
    return isLink(text) ? openLink(session, text) : library.open([new File([text], PASTED)]);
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
    shown = fen;
    isEdited = false;
  });
}
