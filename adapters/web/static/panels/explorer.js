// The explorer: what was played from the position on the board, in the games of the open files.

import { causeOf, counted, find, html, part } from "../dom.js";
import { play } from "../model/actions.js";
import { ServerGone, fetchExplored, fetchIndex } from "../model/api.js";
import { randomName } from "../model/shelf.js";
import { gameTo } from "../model/tree.js";
import { outcomeBar, percent } from "./outcomes.js";

/** @import { Contents, Explored, Outcomes } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @typedef {{bytes: Blob, variant: string, index: string, contents?: Promise<Contents>}} Collection */

/** @param {Outcomes} games */
const wordsFor = ({ p1win, draw, p2win }) => `${p1win} White won, ${draw} drawn, ${p2win} Black won`;

export class Explorer {
  #session;
  #panel = find("explorer", HTMLDetailsElement);
  #player = find("explorer-player", HTMLSelectElement);
  #side = find("explorer-side", HTMLSelectElement);
  #list = part("explorer-moves");
  /** @type {Collection | null} */
  #collection = null;
  /** What is shown, or being asked for; empty if nothing is. */
  #task = "";

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    // In one column it would push the buttons that step through a game off the screen.
    this.#panel.open = matchMedia("(min-width: 45em) and (min-height: 480px)").matches;
    this.#panel.ontoggle = this.#player.onchange = this.#side.onchange = () => this.#follow();
    session.watch(() => this.#follow());
  }

  /** @param {{bytes: Blob, variant: string} | null} files */
  open(files) {
    this.#collection = files && { bytes: files.bytes, variant: files.variant, index: randomName() };
    this.#panel.hidden = !files;
    this.#offerPlayers({ games: 0, players: [] });
    this.#tell("", "Reading the games…");
    this.#follow();
  }

  /** @param {Contents} contents */
  #offerPlayers({ games: all, players }) {
    const sorted = players.sort(([one], [other]) => one.localeCompare(other));
    this.#player.replaceChildren(html("option", { value: "" }, `All players (${all})`));
    for (const [name, games] of sorted) this.#player.append(html("option", { value: name }, `${name} (${games})`));
    part("explorer-filter").hidden = players.length === 0;
  }

  async #follow() {
    const session = this.#session;
    const collection = this.#collection;
    const player = this.#player.value || null;
    const side = (player && this.#side.value) || null;
    this.#side.hidden = !player;
    const isWanted = collection && this.#panel.open && session.isOnline;
    const task = isWanted ? JSON.stringify([collection.index, player, side, session.key]) : "";
    if (task === this.#task) return;
    this.#task = task;
    this.#list.ariaBusy = String(!!task);
    if (!isWanted) return;
    const { key, state } = session;
    const request = { index: collection.index, game: gameTo(state.study, state.at), player, side };
    try {
      await (collection.contents ??= this.#index(collection));
      if (task !== this.#task) return;
      let explored = await fetchExplored(request);
      if (!explored && task === this.#task) {
        await (collection.contents = this.#index(collection));
        explored = await fetchExplored(request);
      }
      if (explored && task === this.#task) this.#show(explored, key);
    } catch (error) {
      collection.contents = undefined;
      if (error instanceof ServerGone) session.report(error);
      else if (task === this.#task) this.#tell("", `The games cannot be explored: ${causeOf(error)}`);
    }
    if (task === this.#task) this.#list.ariaBusy = "false";
  }

  /** @param {Collection} collection */
  async #index(collection) {
    const contents = await fetchIndex(collection.bytes, collection.variant, collection.index);
    if (collection === this.#collection && this.#player.length === 1) this.#offerPlayers(contents);
    return contents;
  }

  /**
   * @param {string} caption
   * @param {string} text In place of the moves.
   */
  #tell(caption, text) {
    part("explorer-caption").textContent = caption;
    this.#list.replaceChildren(html("p", {}, text));
  }

  /**
   * @param {Explored} explored
   * @param {string} key The position's.
   */
  #show({ games, rows }, key) {
    const session = this.#session;
    const reached = rows.reduce((sum, { counts }) => sum + counts.games, 0);
    if (games === 0) return this.#tell("", `None of these games is of ${session.view.about.title}.`);
    const caption = `${reached} of ${counted(games, "game")}`;
    if (reached === 0) return this.#tell(caption, "No game went on from this position.");
    const hadFocus = this.#list.contains(document.activeElement);
    const buttons = rows.map(({ move, counts }) => {
      const figures = [html("span", {}, String(counts.games)), html("small", {}, percent(counts.games / reached))];
      const row = html(
        "button",
        {},
        html("b", {}, move.text ?? move.name),
        ...figures,
        outcomeBar(counts, counts.games, wordsFor(counts)),
      );
      row.onclick = () => session.change(() => (key === session.key ? play(session, move) : null));
      return row;
    });
    part("explorer-caption").textContent = caption;
    this.#list.replaceChildren(...buttons);
    this.#list.scrollTop = 0;
    if (hadFocus) buttons[0].focus({ preventScroll: true });
  }
}
