// Scores as the page shows them, always from White's side, and the marks for mistakes.

/** @import { Evaluation, Line, Result, Score, Side } from "../types.js" */

/** @typedef {{least: number, sign: string, name: string, plural: string}} Mark */

/**
 * The least loss of expected score for each mark, the gravest first. `quintile analyze` uses the same.
 *
 * @type {Mark[]}
 */
export const MARKS = [
  { least: 0.3, sign: "??", name: "blunder", plural: "blunders" },
  { least: 0.2, sign: "?", name: "mistake", plural: "mistakes" },
  { least: 0.1, sign: "?!", name: "inaccuracy", plural: "inaccuracies" },
];

/** @type {Record<Result, Evaluation>} */
export const RESULTS = {
  p1win: { share: 1, text: "1–0" },
  p2win: { share: 0, text: "0–1" },
  draw: { share: 0.5, text: "½–½" },
  none: { share: 0.5, text: "" },
};

/**
 * @param {Score} score
 * @param {Side} mover
 * @returns {Evaluation}
 */
export function evaluationOf(score, mover) {
  if ("mate" in score) {
    const whiteWins = score.mate > 0 === (mover === "white");
    return { share: whiteWins ? 1 : 0, text: `#${whiteWins ? "" : "−"}${Math.ceil(Math.abs(score.mate) / 2)}` };
  }
  const cp = mover === "white" ? score.cp : -score.cp;
  const sign = cp > 0 ? "+" : cp < 0 ? "−" : "";
  return {
    share: 1 / (1 + Math.exp(-cp / 400)),
    text: sign + (Math.abs(cp) / 100).toFixed(Math.abs(cp) < 1000 ? 2 : 1),
  };
}

/**
 * The review's mark for the move made after `ply` others.
 *
 * @param {Line} line
 * @param {number} ply
 * @param {Side} mover
 */
export function markOf({ review, moves }, ply, mover) {
  const [before, after] = [review[ply], review[ply + 1]];
  if (!before || !after || before.best === moves[ply]) return undefined;
  const loss = (before.share - after.share) * (mover === "white" ? 1 : -1);
  return MARKS.find((mark) => loss >= mark.least);
}
