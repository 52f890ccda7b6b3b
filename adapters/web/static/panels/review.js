// The review: an engine scores every position of the game.

import { button, causeOf, showMessage } from "../dom.js";
import { gameOf } from "../model/api.js";
import { Engine, FULL_SKILL } from "../model/engine.js";
import { RESULTS, evaluationOf } from "../model/score.js";
import { positionKey } from "../model/session.js";

/** @import { Judgement } from "../types.js" */
/** @import { Session } from "../model/session.js" */

const LIMITS = { skill: FULL_SKILL, lines: 1, movetime: 250 };

/**
 * The positions that have no score yet, the last first: what an engine learns of the end helps it with the rest.
 *
 * @param {Session} session
 */
function unscored({ state }) {
  const { moves, review } = state.line;
  return Array.from({ length: moves.length + 1 }, (_, ply) => moves.length - ply).filter((ply) => !review[ply]);
}

/**
 * @param {Session} session
 * @param {Engine} engine
 * @param {number} ply
 * @returns {Promise<Judgement | null>} `null` if the review was stopped.
 */
async function judge(session, engine, ply) {
  const { state, view } = session;
  if (view.ending && ply === state.line.moves.length) return { ...RESULTS[view.ending.result], best: null };
  const side = session.sideAt(ply);
  const answer = await engine.search(state.analysis.engine, gameOf(state.line, ply), LIMITS);
  if (!answer) return null;
  if (!answer.score) throw new Error("the engine gives no scores");
  return { ...evaluationOf(answer.score, side), best: answer.turn.name, bestText: answer.turn.text };
}

/** @param {Session} session */
export function offerReview(session) {
  const control = button("review");
  /** @type {Engine | null} */
  let running = null;

  function drawButton() {
    const [left, all] = [unscored(session).length, session.state.line.moves.length + 1];
    control.textContent = running ? `Stop (${Math.floor((100 * (all - left)) / all)} %)` : "Review";
    control.disabled = !running && (all === 1 || left === 0);
    control.classList.toggle("primary", !running && !control.disabled && !!session.view.ending);
  }

  /** @param {Engine} engine */
  async function review(engine) {
    for (let [ply] = unscored(session); ply !== undefined && running === engine; [ply] = unscored(session)) {
      const key = positionKey(session.state.line, ply);
      const judgement = await judge(session, engine, ply);
      const isKept = await session.change(() => {
        const { line } = session.state;
        if (!judgement || ply > line.moves.length || positionKey(line, ply) !== key) return null;
        const items = Array.from({ length: line.moves.length + 1 }, (_, at) => line.review[at] ?? null);
        items[ply] = judgement;
        return { line: { ...line, review: items } };
      });
      if (!isKept) return;
    }
  }

  /** @param {Engine} engine */
  function finish(engine) {
    engine.close();
    if (running === engine) running = null;
    drawButton();
  }

  control.onclick = () => {
    if (running) return finish(running);
    const engine = (running = new Engine());
    drawButton();
    review(engine)
      .catch((error) => showMessage(`The review stopped: ${causeOf(error)}`))
      .finally(() => finish(engine));
  };
  session.watch(drawButton);
}
