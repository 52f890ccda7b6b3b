// Tells when the game on the board has been changed or deleted elsewhere, and stops it from going on by itself.

import { showWarning } from "../dom.js";
import { switchTo } from "./edits.js";
import { isBehind } from "./shelf.js";

/** @import { Offer } from "../types.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function watchVersions(session) {
  const { shelf } = session;
  let wasBehind = false;

  /** @type {(label: string) => Offer} */
  const keeping = (label) => ({
    label,
    act: () =>
      session.change(() => {
        if (isBehind(shelf.standing(session.state.slot))) shelf.store(session.state.slot);
        return {};
      }),
  });

  function showOther() {
    const slot = shelf.find(session.state.slot.key);
    return slot && switchTo(session, slot);
  }

  function tell() {
    const standing = shelf.standing(session.state.slot);
    if (standing === "changed") {
      showWarning("version", "Another tab has changed this game, and Recent has only that version.", [
        { label: "Show that version", act: () => session.change(showOther) },
        keeping("Keep both"),
      ]);
    } else {
      showWarning("version", standing === "deleted" ? "This game was deleted from Recent." : "", [keeping("Keep it")]);
    }
    if (isBehind(standing) && !wasBehind) session.update(() => ({ paused: true }));
    wasBehind = isBehind(standing);
  }

  session.watch(tell);
  shelf.watch(tell);
}
