// Games and pictures going out, as downloads.

import { button, html } from "../dom.js";
import { fetchPgn, fetchPicture } from "../model/api.js";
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

/** @param {Study[]} studies */
export async function savePgn(studies) {
  const games = [];
  for (const study of studies) games.push((await fetchPgn(exportOf(study))).pgn);
  const name = studies.length === 1 ? studies[0].variant : "games";
  download(new Blob(games, { type: "application/x-chess-pgn" }), `${name}-${today().join("-")}.pgn`);
}

/** @param {Session} session */
export function offerSaving(session) {
  const fail = (/** @type {unknown} */ error) => session.report(error, (cause) => `Nothing was saved: ${cause}`);
  button("save").onclick = () => savePgn([session.state.study]).catch(fail);
  for (const format of /** @type {const} */ (["svg", "png"])) {
    button(`save-${format}`).onclick = () => {
      const { study, at } = session.state;
      const name = `${study.variant}-after-${session.ply}.${format}`;
      fetchPicture(gameTo(study, at), format).then((picture) => download(picture, name), fail);
    };
  }
}
