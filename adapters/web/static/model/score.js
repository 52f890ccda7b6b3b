// Scores as the page shows them, always from White's side, and the marks on moves.

/** @import { Eval, Evaluation, MoveNode, Result, Score, Side } from "../types.js" */
/** @typedef {{sign: string, name: string, title: string}} Mark */

/**
 * A review's marks, the gravest first.
 *
 * @type {(Mark & {plural: string})[]}
 */
export const MISTAKES = [
  { sign: "??", name: "blunder", plural: "blunders", title: "Blunder" },
  { sign: "?", name: "mistake", plural: "mistakes", title: "Mistake" },
  { sign: "?!", name: "inaccuracy", plural: "inaccuracies", title: "Inaccuracy" },
];

/** @type {Mark[]} */
export const MOVE_MARKS = [
  { sign: "!!", name: "brilliant", title: "Brilliant move" },
  { sign: "!", name: "good", title: "Good move" },
  { sign: "!?", name: "interesting", title: "Interesting move" },
  ...[...MISTAKES].reverse(),
];

/**
 * The marks for a position, each named as in PGN.
 *
 * @type {Mark[]}
 */
export const POSITION_MARKS = [
  { name: "$18", sign: "+−", title: "White is winning" },
  { name: "$16", sign: "±", title: "White is better" },
  { name: "$14", sign: "+=", title: "White is slightly better" },
  { name: "$10", sign: "=", title: "The position is even" },
  { name: "$13", sign: "∞", title: "The position is unclear" },
  { name: "$15", sign: "=+", title: "Black is slightly better" },
  { name: "$17", sign: "∓", title: "Black is better" },
  { name: "$19", sign: "−+", title: "Black is winning" },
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
 * @returns {Eval}
 */
export function evalOf(score, mover) {
  const sign = mover === "white" ? 1 : -1;
  if ("cp" in score) return { cp: sign * score.cp };
  return { mate: sign * (score.mate > 0 ? 1 : -1) * Math.max(1, Math.ceil(Math.abs(score.mate) / 2)) };
}

/**
 * @param {Eval} value
 * @returns {Evaluation}
 */
export function evaluationOf(value) {
  if ("mate" in value) {
    return { share: value.mate < 0 ? 0 : 1, text: `#${value.mate < 0 ? "−" : ""}${Math.abs(value.mate)}` };
  }
  const { cp } = value;
  const sign = cp > 0 ? "+" : cp < 0 ? "−" : "";
  return {
    share: 1 / (1 + Math.exp(-cp / 400)),
    text: sign + (Math.abs(cp) / 100).toFixed(Math.abs(cp) < 1000 ? 2 : 1),
  };
}

/**
 * The value of the position after a move: the review's, or else what its player thought.
 *
 * @param {MoveNode} node
 * @param {Side} mover
 */
export function evaluationAfter(node, mover) {
  const value = node.eval ?? (node.search?.score && evalOf(node.search.score, mover));
  return value ? evaluationOf(value) : null;
}

/** @param {MoveNode} node */
export const markOf = ({ marks }) => marks && MOVE_MARKS.find(({ sign }) => sign === marks[0]);

/**
 * The marks that do not judge the move. One that is not known here is shown as the file had it.
 *
 * @param {MoveNode} node
 * @returns {Mark[]}
 */
export function otherMarksOf(node) {
  const known = (/** @type {string} */ text) => POSITION_MARKS.find(({ name }) => name === text);
  const texts = node.marks?.slice(markOf(node) ? 1 : 0) ?? [];
  return texts.map((text) => known(text) ?? { name: text, sign: text, title: "" });
}

/**
 * The fields that give a move this mark, or none, in place of the one that judges it now.
 *
 * @param {MoveNode} node
 * @param {string | undefined} sign
 * @param {string} [best] The better move, if the mark is a review's.
 * @returns {Partial<MoveNode>}
 */
export function marking(node, sign, best) {
  const marks = [...(sign ? [sign] : []), ...otherMarksOf(node).map(({ name }) => name)];
  return { marks: marks.length > 0 ? marks : undefined, best };
}
