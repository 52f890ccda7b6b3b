// Games and pictures going out, as downloads.

import { button, causeOf, counted, find, html, part, showMessage } from "../dom.js";
import { ServerGone, fetchExport, fetchSvg } from "../model/api.js";
import { exportOf, today } from "../model/study.js";
import { gameTo } from "../model/tree.js";
import { pngOf } from "./pictures.js";

/** @import { Form, Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** @type {Record<Form, [title: string, remark: string]>} */
const FORMS = {
  pgn: ["PGN", "Everything, to open here again"],
  mzinga: ["PGN for MzingaViewer and hivegame.com", "All but marks and side lines"],
  gamestring: ["GameString", "The moves and the result, for Hive engines"],
  trx: ["Trax record", "All but marks and side lines"],
  jsonl: ["JSON", "The moves, players, result and tags"],
  positions: ["Position line", "The start and the moves"],
};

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
      games.push((await fetchExport(exportOf(study), "pgn")).text);
    } catch (error) {
      if (error instanceof ServerGone || studies.length === 1) throw error;
      causes.push(causeOf(error));
    }
  }
  const name = `${studies.length === 1 ? studies[0].variant : "games"}-${today().join("-")}.pgn`;
  if (games.length > 0) download(new Blob(games, { type: "application/x-chess-pgn" }), name);
  if (causes.length > 0) throw new Error(`${counted(causes.length, "game")} could not be saved: ${causes[0]}`);
}

/**
 * @param {Study} study
 * @param {Form} form
 */
async function saveAs(study, form) {
  const { text, ending, warnings } = await fetchExport(exportOf(study), form);
  download(new Blob([text]), `${study.variant}-${today().join("-")}.${ending}`);
  if (warnings.length > 0) showMessage(`It is saved, but ${warnings.join("; ")}.`);
}

/** @param {Session} session */
export function offerSaving(session) {
  const fail = (/** @type {unknown} */ error) => session.report(error, (cause) => `Nothing was saved: ${cause}`);
  // In its turn, so that a move that is still on its way is saved too.
  const save = (/** @type {Form} */ form) =>
    session.update(() => saveAs(session.state.study, form).then(() => null), fail);
  const dialog = find("forms", HTMLDialogElement);
  /** @param {Form} form */
  function offer(form) {
    const [title, remark] = FORMS[form];
    const choice = html("button", { "data-form": form }, html("b", {}, title), html("small", {}, remark));
    choice.onclick = () => {
      dialog.close();
      save(form);
    };
    return choice;
  }
  button("save").onclick = () => save("pgn");
  button("save-as").onclick = () => {
    part("form-list").replaceChildren(...session.view.forms.map(offer));
    dialog.showModal();
  };
  button("forms-close").onclick = () => dialog.close();
  for (const format of /** @type {const} */ (["svg", "png"])) {
    button(`save-${format}`).onclick = () => {
      const { study, at } = session.state;
      const name = `${study.variant}-after-${session.ply}.${format}`;
      const file = (/** @type {string} */ svg) =>
        format === "png" ? pngOf(svg) : new Blob([svg], { type: "image/svg+xml" });
      fetchSvg(gameTo(study, at))
        .then(file)
        .then((picture) => download(picture, name), fail);
    };
  }
}
