// The forms in which the browser stores games. The server checks the moves; this checks what only the page reads.

import { MISTAKES, RESULTS, marking } from "./score.js";
import { SIDES, newStudy } from "./study.js";
import { ROOT, annotated, endingAt, follow, hasNode, nodeOf, subtree } from "./tree.js";

/** @import { Click, Eval, MoveNode, Result, Score, Seat, Settings, Setup, Side, Study } from "../types.js" */

export const FORMAT = 2;

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} tags */
const areTags = (tags) => Array.isArray(tags) && tags.every((tag) => isText(tag[0]) && isText(tag[1]));
/** @param {Score | null | undefined} score */
const isScore = (score) => !score || Number.isInteger("cp" in score ? score.cp : score.mate);

/** @param {MoveNode} node */
function isSound({ id, move, marks = [], eval: value, search, verdict }) {
  const isVerdict = !verdict || (verdict.result in RESULTS && areTags(verdict.tags));
  return (
    Number.isInteger(id) && isText(move) && marks.every(isText) && [value, search?.score].every(isScore) && isVerdict
  );
}

/**
 * Reads JSON of one format. It fails with a cause that is fit to show.
 *
 * @template T
 * @param {string} text
 * @param {number} format
 * @param {(fields: any) => T | false} read Gives `false`, or fails in any way, for damaged fields.
 */
export function parse(text, format, read) {
  let fields;
  try {
    fields = JSON.parse(text);
    const value = fields.format === format && read(fields);
    if (value) return value;
  } catch {
    // The message below says as much.
  }
  throw new Error(fields?.format > format ? "a newer release of Quintile stored it" : "it is damaged");
}

/**
 * @param {Study} fields
 * @returns {Study | false}
 */
export function studyOf({ variant, fen, nodes, end, ending, tags, names, seats, clock }) {
  const study = { variant, fen, nodes, end, ending, tags, names, seats, clock };
  const hasOwnIds = new Set(nodes.map(({ id }) => id)).size === nodes.length;
  const isTree =
    nodes.every(isSound) && hasOwnIds && subtree(study, ROOT).length === nodes.length && hasNode(study, end);
  const hasPlayers = SIDES.every((side) => isText(names[side] ?? "") && isText(seats[side]?.engine ?? ""));
  const hasClock = !clock || (clock.base > 0 && clock.increment >= 0);
  const hasEnding = !ending || ending.result in RESULTS;
  return isTree && isText(variant) && areTags(tags) && hasPlayers && hasClock && hasEnding && endingAt(study, end);
}

/** @param {string} text */
export function readGame(text) {
  return parse(text, FORMAT, (fields) => {
    const study = studyOf(fields);
    return study && { study, time: Number(fields.time) || 0, revision: String(fields.revision) };
  });
}

/**
 * Format 1 held one game and at most one side line, and knew engines by their place on the command line.
 *
 * @typedef {{white: string | null, black: string | null, result: Result, remark: string | null}} OldRecord
 * @typedef {{text: string, share: number, best: string | null, bestText?: string}} OldJudgement
 * @typedef {{variant: string, fen: string | null, moves: string[], clicks: Click[][]}} OldGame
 * @typedef {OldGame & {record: (OldRecord & {scores: (Score | null)[]}) | null, review: OldJudgement[]}} OldLine
 * @typedef {{engine: number, skill: number, movetime: number}} OldSeat
 * @typedef {object} OldState
 * @property {OldLine} line
 * @property {number} ply
 * @property {{line: OldLine} | null} mainLine
 * @property {Record<Side, OldSeat | null>} seats
 * @property {boolean} paused
 * @property {{on: boolean, engine: number, lines: number}} analysis
 */

/**
 * A review kept its scores only as they were shown, such as `+0.35` or `#−3`. A result is no score.
 *
 * @param {OldJudgement | undefined} judgement
 * @returns {Eval | undefined}
 */
function oldEval(judgement) {
  const [, mate, digits] = judgement?.text.replace("−", "-").match(/^(#?)([-+]?[\d.]+)$/) ?? [];
  if (!digits) return undefined;
  return mate ? { mate: Number(digits) } : { cp: Math.round(100 * Number(digits)) };
}

/** Format 1 stored no marks. These are the least losses of expected score for which it showed each of `MISTAKES`. */
const OLD_LOSSES = [0.3, 0.2, 0.1];

/**
 * Adds a line of format 1, and gives the ids of its positions.
 *
 * @param {Study} study
 * @param {OldLine} line
 * @returns {[Study, number[]]}
 */
function withOldLine(study, { fen, moves, clicks, record, review }) {
  const ids = [ROOT];
  const whiteBegins = fen?.split(" ")[1] !== "b";
  if (review[0]) study = annotated(study, ROOT, { eval: oldEval(review[0]) });
  moves.forEach((name, ply) => {
    const [longer, id] = follow(study, ids[ply], { name, clicks: clicks[ply]?.length > 0 ? clicks[ply] : undefined });
    const node = nodeOf(longer, id);
    const before = review[ply];
    const after = review[ply + 1];
    const score = record?.scores[ply];
    const sign = (ply % 2 === 0) === whiteBegins ? 1 : -1;
    const loss = before && after && before.best !== name ? sign * (before.share - after.share) : 0;
    const mistake = MISTAKES.find((_, rank) => loss >= OLD_LOSSES[rank]);
    study = annotated(longer, id, {
      eval: oldEval(after) ?? node.eval,
      search: score ? { score } : node.search,
      ...(mistake ? marking(node, mistake.sign, before.bestText ?? before.best ?? undefined) : {}),
    });
    ids.push(id);
  });
  return [study, ids];
}

/**
 * @param {string} text
 * @param {Setup} setup
 * @returns {{study: Study, at: number, paused: boolean, analysis: Settings}}
 */
export function migrate(text, { engines }) {
  const engineAt = (/** @type {number} */ index) => engines[index] ?? engines[0];
  /** @type {(old: OldSeat | null) => Seat | null} */
  const seat = (old) => {
    if (!old) return null;
    const { name, hasSkill } = engineAt(old.engine);
    return { engine: name, skill: hasSkill ? old.skill : null, movetime: old.movetime };
  };
  return parse(text, 1, (/** @type {OldState} */ { line, ply, mainLine, seats, paused, analysis }) => {
    const game = mainLine?.line ?? line;
    const { white = null, black = null, result = "none", remark } = game.record ?? {};
    const empty = newStudy(game.variant, { white: seat(seats.white), black: seat(seats.black) });
    const [played, ids] = withOldLine({ ...empty, fen: game.fen, tags: [], names: { white, black } }, game);
    const end = ids[game.moves.length];
    const [whole, shown] = withOldLine(played, line);
    const verdict = result === "none" ? undefined : { result, tags: [] };
    const study = studyOf(annotated({ ...whole, end }, end, { verdict, comment: remark ?? undefined }));
    const settings = { ...analysis, engine: engineAt(analysis.engine).name };
    return study && { study, at: shown[ply] ?? end, paused, analysis: settings };
  });
}
