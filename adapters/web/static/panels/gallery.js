// The front door: a card for each game, from which one tap starts an easy game or opens its puzzles.

import { button, counted, find, html, part } from "../dom.js";
import { fetchGallery } from "../model/api.js";
import { switchTo } from "../model/edits.js";
import { usualSeat } from "../model/players.js";
import { newStudy } from "../model/study.js";
import { svgAddress } from "./pictures.js";

/** @import { Card } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Library } from "./library.js" */

const EASY_SKILL = 2;

export class Gallery {
  #session;
  #library;
  #dialog = find("gallery", HTMLDialogElement);

  /**
   * @param {Session} session
   * @param {Library} library
   */
  constructor(session, library) {
    this.#session = session;
    this.#library = library;
    button("show-gallery").onclick = () => this.open();
    button("gallery-close").onclick = () => this.#dialog.close();
    // It would hide the game that these bring, or the message about it.
    for (const kind of ["drop", "hashchange"]) addEventListener(kind, () => this.#dialog.close());
  }

  /** @param {() => void} onLeave Called once the user has left it, or if it cannot be shown. */
  async open(onLeave = () => {}) {
    await this.#session.update(async () => {
      const list = part("cards");
      if (!list.hasChildNodes()) list.append(...(await fetchGallery()).map((card) => this.#draw(card)));
      this.#dialog.showModal();
      return null;
    });
    if (this.#dialog.open) this.#dialog.addEventListener("close", onLeave, { once: true });
    else onLeave();
  }

  /** @param {Card} card */
  #draw({ name, title, credit, summary, picture, puzzles }) {
    const session = this.#session;
    const texts = [html("b", {}, title), html("span", {}, summary), html("small", {}, credit)];
    const play = html("button", { class: "play" }, html("img", { src: svgAddress(picture), alt: "" }), ...texts);
    play.onclick = () => {
      const study = newStudy(name, { white: null, black: usualSeat(session.setup, EASY_SKILL) });
      session.change(() => switchTo(session, session.shelf.slotFor(study)));
    };
    const label = counted(puzzles.length, "puzzle");
    const solve = html("button", { class: "puzzles", "aria-label": `${label} in ${title}` }, label);
    solve.hidden = puzzles.length === 0;
    solve.onclick = () => this.#library.open([new File([puzzles.join("\n")], `Puzzles in ${title}`)]);
    for (const choice of [play, solve]) choice.addEventListener("click", () => this.#leave());
    return html("li", { "data-game": name }, play, solve);
  }

  #leave() {
    this.#dialog.close();
    scrollTo(0, 0);
  }
}
