// The name and the rules of the variant on the board.

import { button, html, part } from "../dom.js";
import { fetchRulePictures } from "../model/api.js";
import { svgAddress } from "./pictures.js";

/** @import { View } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** @param {View} view */
async function draw({ about, game }) {
  document.title = `${about.title} · Quintile`;
  part("title").replaceChildren(about.title, " ", html("small", {}, about.numbers));
  part("credit").textContent = about.credit;
  const texts = about.rules.map((text) => html("p", {}, text));
  part("rules").replaceChildren(...texts);
  part("rules").scrollTop = 0;
  const pictures = await fetchRulePictures(game.variant);
  // Those of a game that has left the board meanwhile have no place, and are dropped.
  pictures.forEach((svg, index) => svg && texts[index].after(html("img", { src: svgAddress(svg), alt: "" })));
}

/** @param {Session} session */
export function showRules(session) {
  let variant = "";
  session.watch(() => {
    if (session.view.game.variant !== variant) draw(session.view).catch((error) => session.report(error));
    variant = session.view.game.variant;
  });
  button("to-rules").onclick = () => {
    part("about").scrollIntoView();
    part("rules").focus({ preventScroll: true });
  };
  button("to-board").onclick = () => {
    scrollTo(0, 0);
    button("to-rules").focus();
  };
}
