// The review: an engine scores every position of the game, marks the mistakes and shows better lines.

import { button } from "../dom.js";
import { Engine, FULL_SKILL } from "../model/engine.js";
import { RESULTS, evalOf, evaluationOf, markOf, marking, mistakeFor } from "../model/score.js";
import { resultOf } from "../model/study.js";
import { ROOT, annotated, follow, gameTo, hasNode, mainLine, nodeOf, positionKey } from "../model/tree.js";

/** @import { Eval, Move, MoveNode, Side, Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */
/** @typedef {{id: number, share: number, value?: Eval, line: Move[]}} Judgement */

const LIMITS = { skill: FULL_SKILL, lines: 1, movetime: 250 };

/**
 * The game's moves that have no score before or after them yet.
 *
 * @param {Study} study
 */
function unreviewed(study) {
  const isScored = (/** @type {number} */ id) => nodeOf(study, id).eval || (id === study.end && study.ending);
  return mainLine(study).filter(({ id, parent }) => !isScored(id) || !isScored(parent));
}

/**
 * A person's mark stays, and so does a move from a book unmarked: no player chose it.
 *
 * @param {Study} study
 * @param {Side} mover
 * @param {Judgement} before
 * @param {Judgement} after
 */
function withJudgement(study, mover, before, after) {
  const node = nodeOf(study, after.id);
  const [best] = before.line;
  const mistake = node.book || best.name === node.move ? undefined : mistakeFor(before.share, after.share, mover);
  const marks = markOf(node) && !node.best ? {} : marking(node, mistake?.sign, mistake && best.text);
  study = annotated(study, node.id, { eval: after.value, ...marks });
  if (before.id === ROOT) study = annotated(study, ROOT, { eval: before.value });
  let at = before.id;
  for (const move of mistake ? before.line : []) [study, at] = follow(study, at, move);
  return study;
}

class Review {
  engine = new Engine();
  percent = 0;
  isStopped = false;
  #session;
  /** The game as it was at the start. It may be changed meanwhile. */
  #study;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#study = session.state.study;
    this.slot = session.state.slot;
  }

  /** The last move comes first: what an engine learns of the end helps it with the rest. */
  async run() {
    const session = this.#session;
    const game = mainLine(this.#study);
    const left = unreviewed(this.#study);
    const moves = [...(left.length > 0 ? left : game)].reverse();
    /** @type {Map<number, Judgement>} */
    const judged = new Map();
    for (const [index, node] of moves.entries()) {
      const ply = game.indexOf(node);
      const after = judged.get(node.id) ?? (await this.#judge(node.id, session.sideAt(ply + 1)));
      const before = after && (await this.#judge(node.parent, session.sideAt(ply)));
      if (!after || !before) return;
      judged.set(node.parent, before);
      this.percent = Math.floor((100 * (index + 1)) / moves.length);
      await this.#record(node, session.sideAt(ply), before, after);
    }
  }

  /**
   * @param {number} id
   * @param {Side} side
   * @returns {Promise<Judgement | null>} `null` if the review was stopped.
   */
  async #judge(id, side) {
    const study = this.#study;
    if (this.isStopped) return null;
    if (study.ending && id === study.end) return { id, share: RESULTS[study.ending.result].share, line: [] };
    const answer = await this.engine.search(this.#session.analyst, gameTo(study, id), LIMITS);
    if (!answer) return null;
    if (!answer.score) throw new Error("the engine gives no scores");
    const value = evalOf(answer.score, side);
    return { id, share: evaluationOf(value).share, value, line: answer.pv };
  }

  /**
   * @param {MoveNode} node
   * @param {Side} mover
   * @param {Judgement} before
   * @param {Judgement} after
   */
  #record({ id }, mover, before, after) {
    return this.#session.update(() => {
      const { slot, study } = this.#session.state;
      const isThere =
        slot === this.slot && hasNode(study, id) && positionKey(study, id) === positionKey(this.#study, id);
      return isThere ? { study: withJudgement(study, mover, before, after) } : null;
    });
  }
}

/** @param {Session} session */
export function offerReview(session) {
  const control = button("review");
  /** @type {Review | null} */
  let running = null;

  function drawButton() {
    const { study } = session.state;
    const isDone = session.length > 0 && unreviewed(study).length === 0;
    control.textContent = running ? `Stop (${running.percent} %)` : isDone ? "Review again" : "Review";
    control.disabled = !running && session.length === 0;
    control.classList.toggle("primary", !running && !control.disabled && !isDone && !!resultOf(study));
  }

  /** @param {Review} review */
  function finish(review) {
    review.isStopped = true;
    review.engine.close();
    if (running === review) running = null;
    drawButton();
  }

  control.onclick = () => {
    if (running) return finish(running);
    const review = (running = new Review(session));
    session.change(() => ({}));
    review
      .run()
      .catch((error) => session.report(error, (cause) => `The review stopped: ${cause}`))
      .finally(() => finish(review));
  };
  session.watch(() => (running && running.slot !== session.state.slot ? finish(running) : drawButton()));
}
