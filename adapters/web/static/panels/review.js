// The review: the server judges each move of the game, and its scores, marks and better lines go into the tree.

import { button } from "../dom.js";
import { Engine } from "../model/engine.js";
import { markOf, marking } from "../model/score.js";
import { resultOf } from "../model/study.js";
import { ROOT, annotated, follow, gameTo, hasNode, mainLine, nodeOf, positionKey } from "../model/tree.js";

/** @import { Judgement, Study } from "../types.js" */
/** @import { Session } from "../model/session.js" */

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
 * A person's mark stays.
 *
 * @param {Study} study
 * @param {number} id
 * @param {Judgement} judgement
 */
function withJudgement(study, id, { before, after, mark, line }) {
  const node = nodeOf(study, id);
  const marks = markOf(node) && !node.best ? {} : marking(node, mark ?? undefined, line.at(0)?.text);
  study = annotated(study, id, { eval: after ?? undefined, ...marks });
  if (node.parent === ROOT) study = annotated(study, ROOT, { eval: before });
  let at = node.parent;
  for (const move of line) [study, at] = follow(study, at, move);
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

  /** The last move comes first: one that ends the game gets no score, so only the one before it can show it done. */
  async run() {
    const study = this.#study;
    const game = gameTo(study, study.end);
    const line = mainLine(study);
    const left = unreviewed(study);
    const moves = [...(left.length > 0 ? left : line)].reverse();
    for (const [index, node] of moves.entries()) {
      const move = { game, ply: line.indexOf(node), book: node.book };
      const judgement = !this.isStopped && (await this.engine.review(this.#session.analyst, move));
      if (!judgement) return;
      this.percent = Math.floor((100 * (index + 1)) / moves.length);
      await this.#record(node.id, judgement);
    }
  }

  /**
   * @param {number} id
   * @param {Judgement} judgement
   */
  #record(id, judgement) {
    return this.#session.update(() => {
      const { slot, study } = this.#session.state;
      const isThere =
        slot === this.slot && hasNode(study, id) && positionKey(study, id) === positionKey(this.#study, id);
      return isThere ? { study: withJudgement(study, id, judgement) } : null;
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
