// An engine's advice on the position shown: live analysis with its bar and best lines, and hints.

import { button, find, html, part, redraw } from "../dom.js";
import { play } from "../model/actions.js";
import { ServerGone } from "../model/api.js";
import { Engine, FULL_SKILL } from "../model/engine.js";
import { RESULTS, evalOf, evaluationAfter, evaluationOf } from "../model/score.js";
import { gameTo } from "../model/tree.js";
import { adviseHand } from "./hands.js";
import { outcomeBar, percent } from "./outcomes.js";

/** @import { Answer, BestLine, Settings } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @import { Board } from "../board/board.js" */

/** A forgotten tab should not keep a core busy for ever. */
const ANALYSIS_MS = 60_000;
const HINT_MS = 500;

export class Analysis {
  #session;
  #board;
  #engine = new Engine();
  #switch = find("analyse", HTMLInputElement);
  #lineCount = find("line-count", HTMLSelectElement);
  #analyst = find("analyst", HTMLSelectElement);
  /** What is being analysed; empty if nothing is. */
  #task = "";
  /** @type {BestLine[]} */
  #lines = [];

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    this.#switch.onchange = () => this.#set({ on: this.#switch.checked });
    this.#lineCount.onchange = () => this.#set({ lines: Number(this.#lineCount.value) });
    this.#analyst.onchange = () => this.#set({ engine: this.#analyst.value });
    session.watch(() => this.#follow());
  }

  /** @param {Partial<Settings>} settings */
  #set(settings) {
    this.#session.change(() => ({ analysis: { ...this.#session.state.analysis, ...settings } }));
  }

  #follow() {
    const session = this.#session;
    const { state, view, key, setup, analyst } = session;
    const { on, lines } = state.analysis;
    this.#switch.checked = on;
    this.#lineCount.value = String(lines);
    this.#lineCount.hidden = !on;
    redraw(
      this.#analyst,
      setup.engines.map(({ name }) => html("option", { value: name }, name)),
    );
    this.#analyst.hidden = setup.engines.length < 2;
    this.#analyst.value = analyst;
    part("analyst-name").textContent = on ? analyst : "Analysis";
    const task = on ? `${session.isOnline} ${analyst} ${lines} ${key}` : "";
    if (task === this.#task) return this.#drawScore();
    this.#task = task;
    this.#show([]);
    if (!on || !session.isOnline) return this.#engine.close();
    if (view.scene.result) return this.#engine.stop();
    const limits = { skill: FULL_SKILL, lines, movetime: ANALYSIS_MS, watched: true };
    this.#engine
      .search(analyst, gameTo(state.study, state.at), limits, (found) => this.#show(found))
      .then((answer) => answer?.lines.length === 0 && this.#showBare(answer))
      .catch((error) => {
        session.report(error, (cause) => `The analysis stopped: ${cause}`);
        if (error instanceof ServerGone) return;
        session.refreshSetup();
        session.update(() => ({ analysis: { ...session.state.analysis, on: false } }));
      });
  }

  /**
   * Some engines give a score and a move, but no line.
   *
   * @param {Answer} answer
   */
  #showBare({ turn, shown, score }) {
    if (!score) throw new Error(`the engine gives no scores. It would play ${turn.text}`);
    this.#show([{ turn, shown, score, text: turn.text }]);
  }

  /** @param {BestLine[]} lines */
  #show(lines) {
    const { state, view } = this.#session;
    this.#lines = lines;
    this.#board.advise(lines);
    adviseHand(this.#session, lines.at(0));
    // The rows stay while their text changes, so that nothing moves under a click or loses the focus.
    const list = part("lines");
    const rows = state.analysis.on ? state.analysis.lines : 0;
    while (list.children.length > rows) list.lastElementChild?.remove();
    while (list.children.length < rows) list.append(this.#makeRow(list.children.length));
    list.querySelectorAll("button").forEach((row, rank) => {
      const line = lines.at(rank);
      row.children[0].textContent = line ? evaluationOf(evalOf(line.score, view.scene.to_move)).text : "";
      row.children[1].textContent = line?.text ?? "";
      row.setAttribute("aria-disabled", String(!line));
    });
    this.#drawChances(lines.at(0));
    this.#drawScore();
  }

  /**
   * Their room stays while the next position is searched, so that nothing moves under a click.
   *
   * @param {BestLine | undefined} best
   */
  #drawChances(best) {
    const { state, view } = this.#session;
    const chances = part("chances");
    if (best || !state.analysis.on) chances.hidden = !best?.wdl;
    if (!best?.wdl) return chances.replaceChildren();
    const [p1win, draw, p2win] = view.scene.to_move === "white" ? best.wdl : [...best.wdl].reverse();
    const [white, drawn, black] = [p1win, draw, p2win].map((thousandths) => percent(thousandths / 1000));
    const words = `White wins ${white}, draw ${drawn}, Black wins ${black}`;
    chances.replaceChildren(outcomeBar({ p1win, draw, p2win }, 1000, words));
  }

  /** @param {number} rank */
  #makeRow(rank) {
    const row = html("button", { title: "Play the first move of this line" }, html("b"), html("span"));
    row.onclick = () => {
      const [line, key] = [this.#lines.at(rank), this.#session.key];
      this.#session.change(() => (line && key === this.#session.key ? play(this.#session, line.turn) : null));
    };
    return row;
  }

  #drawScore() {
    const session = this.#session;
    const { state, view } = session;
    const best = this.#lines.at(0);
    let evaluation = evaluationAfter(session.node, session.sideAt(session.ply - 1));
    if (best) evaluation = evaluationOf(evalOf(best.score, view.scene.to_move));
    if (view.ending && (state.analysis.on || state.study.nodes.some((node) => node.eval))) {
      evaluation = RESULTS[view.ending.result];
    }
    part("score").textContent = state.analysis.on ? (evaluation?.text ?? "…") : "";
    part("progress").textContent = best?.depth ? `depth ${best.depth}` : "";
    part("progress").title = best?.nps ? `${best.nps.toLocaleString("en")} nodes a second` : "";
    part("gauge").classList.toggle("shown", state.analysis.on || !!evaluation);
    if (!evaluation) return;
    part("gauge").setAttribute("aria-valuenow", (100 * evaluation.share).toFixed());
    part("gauge-fill").style.transform = `scaleY(${evaluation.share})`;
  }
}

/**
 * @param {Session} session
 * @param {Board} board
 */
export function offerHint(session, board) {
  const control = button("hint");
  const engine = new Engine();
  let key = "";

  control.onclick = async () => {
    const { study, at } = session.state;
    control.textContent = "Thinking…";
    try {
      const answer = await engine.search(session.analyst, gameTo(study, at), {
        skill: FULL_SKILL,
        lines: 1,
        movetime: HINT_MS,
      });
      if (!answer) return;
      board.advise([answer]);
      adviseHand(session, answer);
      control.textContent = "Hint";
      part("hint-text").textContent = `Hint: ${answer.words}`;
      board.reveal(answer.turn);
      engine.close();
    } catch (error) {
      control.textContent = "Hint";
      session.report(error, (cause) => `No hint: ${cause}`);
    }
  };

  session.watch(() => {
    control.disabled = !session.isPersonsTurn;
    if (session.key === key) return;
    key = session.key;
    engine.close();
    control.textContent = "Hint";
    part("hint-text").textContent = "";
  });
}
