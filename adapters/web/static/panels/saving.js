// Games and pictures going out, as downloads.

import { button, causeOf, counted, html } from "../dom.js";
import { ServerGone, fetchPgn, fetchPicture } from "../model/api.js";
import { exportOf, today } from "../model/study.js";
import { gameTo } from "../model/tree.js";

/** @import { Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/**
 * @param {Blob} content
 * @param {string} name
 */
function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * One game that the rules refuse does not keep the others from being saved.
 *
 * @param {Study[]} studies
 * @param {string[]} faults Why other games are left out.
 */
export async function savePgn(studies, faults = []) {
  const games = [];
  const causes = [...faults];
  for (const study of studies) {
    try {
      games.push((await fetchPgn(exportOf(study))).pgn);
    } catch (error) {
      if (error instanceof ServerGone || studies.length === 1) throw error;
      causes.push(causeOf(error));
    }
  }
  const name = `${studies.length === 1 ? studies[0].variant : "games"}-${today().join("-")}.pgn`;
  if (games.length > 0) download(new Blob(games, { type: "application/x-chess-pgn" }), name);
  if (causes.length > 0) throw new Error(`${counted(causes.length, "game")} could not be saved: ${causes[0]}`);
}

/** @param {Session} session */
export function offerSaving(session) {
  const fail = (/** @type {unknown} */ error) => session.report(error, (cause) => `Nothing was saved: ${cause}`);
  // In its turn, so that a move that is still on its way is saved too.
  button("save").onclick = () => session.update(() => savePgn([session.state.study]).then(() => null), fail);
  for (const format of /** @type {const} */ (["svg", "png"])) {
    button(`save-${format}`).onclick = () => {
      const { study, at } = session.state;
      const name = `${study.variant}-after-${session.ply}.${format}`;
      fetchPicture(gameTo(study, at), format).then((picture) => download(picture, name), fail);
    };
  }
}
