// The name and the rules of the variant on the board.

import { button, html, part } from "../dom.js";
import { rulePictureAddress } from "../model/api.js";

/** @import { View } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** @param {View} view */
function draw({ about, game }) {
  document.title = `${about.title} · Quintile`;
  part("title").replaceChildren(about.title, " ", html("small", {}, about.numbers));
  part("credit").textContent = about.credit;
  const rules = about.rules.flatMap(({ text, hasPicture }, index) => [
    html("p", {}, text),
    ...(hasPicture ? [html("img", { src: rulePictureAddress(game.variant, index), alt: "" })] : []),
  ]);
  part("rules").replaceChildren(...rules);
  part("rules").scrollTop = 0;
}

/** @param {Session} session */
export function showRules(session) {
  let variant = "";
  session.watch(() => {
    if (session.view.game.variant !== variant) draw(session.view);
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
