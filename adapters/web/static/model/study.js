// A game with all that the page knows of it: making one, its players and result, and its way to and from a file.

import { ROOT, gameTo, nodeOf, pathTo, subtree } from "./tree.js";

/** @import { Ending, GoodEntry, MoveNode, Result, Side, Study, Tag, TimeControl } from "../types.js" */

export const SIDES = /** @type {const} */ (["white", "black"]);

/** These tags tell how a game ended, so they stay with its last move when another line becomes the game. */
const ENDING_TAGS = ["termination", "reason", "ending", "illegalmove"];

/**
 * What a `Reason` or `Termination` tag says of the loser.
 *
 * @type {Map<string, (loser: string) => string>}
 */
const REASONS = new Map([
  ["time forfeit", (loser) => `${loser} ran out of time`],
  ["illegal-move", (loser) => `${loser} made an illegal move`],
  ["rules infraction", (loser) => `${loser} broke a rule`],
  ["crash", (loser) => `${loser}'s engine crashed`],
  ["no-response", (loser) => `${loser}'s engine stopped answering`],
  ["abandoned", (loser) => `${loser} left the game`],
  ["max-plies", () => "the game reached its limit of moves"],
  ["adjudication", () => "decided by the referee"],
]);

/** The year, month and day. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
}

/**
 * @param {string} variant
 * @param {Study["seats"]} seats
 * @param {TimeControl | null} clock
 * @returns {Study}
 */
export function newStudy(variant, seats = { white: null, black: null }, clock = null) {
  /** @type {Tag[]} */
  const tags = [["Date", today().join(".")]];
  if (clock) tags.push(["TimeControl", `${clock.base / 1000}${clock.increment ? `+${clock.increment / 1000}` : ""}`]);
  const nodes = [{ id: ROOT, parent: ROOT, move: "" }];
  return {
    variant,
    fen: null,
    nodes,
    end: ROOT,
    ending: null,
    tags,
    names: { white: null, black: null },
    seats,
    clock,
  };
}

/**
 * A new game that begins with the moves of another.
 *
 * @param {Study} fresh
 * @param {Study} source
 * @param {number} end
 * @returns {Study}
 */
export function goingOnFrom(fresh, source, end) {
  const bare = (/** @type {MoveNode} */ { id, parent, move, text, clicks }) => ({ id, parent, move, text, clicks });
  return { ...fresh, fen: source.fen, nodes: [...fresh.nodes, ...pathTo(source, end).map(bare)], end };
}

/**
 * Whether there is nothing in it that could be lost.
 *
 * @param {Study} study
 */
export function isBlank({ nodes, fen, names, clock }) {
  return nodes.length === 1 && !nodes[0].comment && !fen && !names.white && !names.black && !clock;
}

/**
 * The plies in which the side that moves first must win; 0 for a game that is no puzzle.
 *
 * @param {Study} study
 */
export function puzzlePlies({ tags }) {
  const value = tags.find(([name]) => name === "Puzzle")?.[1] ?? "";
  return /^\d\d?$/.test(value) ? Number(value) : 0;
}

/**
 * The referee repeats its tags in a remark, such as `White wins: quint`. The page has plainer words for that, so it
 * keeps the remark only for saving.
 *
 * @param {MoveNode} node
 * @param {Result} result
 * @param {Tag[]} tags
 * @returns {MoveNode}
 */
function withVerdict(node, result, tags) {
  const [, remark, word, rest] = node.comment?.match(/^((?:\w+ wins|Draw): (\S+)) ?(.*)$/) ?? [];
  if (!tags.some(([, value]) => value === word)) return { ...node, verdict: { result, tags } };
  return { ...node, comment: rest || undefined, verdict: { result, tags, remark } };
}

/**
 * @param {GoodEntry} entry
 * @returns {Study}
 */
export function studyOfEntry({ game, record: { white, black, result }, tags, tree }) {
  const endsGame = (/** @type {Tag} */ [name]) => result !== "none" && ENDING_TAGS.includes(name.toLowerCase());
  /** @type {MoveNode[]} */
  const nodes = tree.nodes.map((node, id) => ({ ...node, id }));
  if (result !== "none") nodes[tree.end] = withVerdict(nodes[tree.end], result, tags.filter(endsGame));
  const others = tags.filter((tag) => !endsGame(tag));
  return { ...newStudy(game.variant), fen: game.fen, nodes, end: tree.end, tags: others, names: { white, black } };
}

/**
 * What the server needs to write the game as a file.
 *
 * @param {Study} study
 */
export function exportOf(study) {
  const nodes = subtree(study, ROOT);
  const places = new Map(nodes.map(({ id }, place) => [id, place]));
  const exported = (/** @type {MoveNode} */ node) => {
    const comment = [node.verdict?.remark, node.comment].filter(Boolean).join(" ");
    return { ...node, parent: places.get(node.parent), comment };
  };
  const unnamed = study.seats.white || study.seats.black ? "Player" : "?";
  return {
    game: gameTo(study, study.end),
    white: nameOf(study, "white") ?? unnamed,
    black: nameOf(study, "black") ?? unnamed,
    result: resultOf(study)?.result ?? "none",
    tags: allTags(study),
    tree: { nodes: nodes.map(exported), end: places.get(study.end) },
  };
}

/** @param {Study} study */
export const allTags = (study) => [...study.tags, ...(nodeOf(study, study.end).verdict?.tags ?? [])];

/**
 * How the game ended, by the rules or otherwise; `null` while it goes on.
 *
 * @param {Study} study
 * @returns {Ending | null}
 */
export function resultOf(study) {
  const { verdict } = nodeOf(study, study.end);
  if (!verdict || verdict.result === study.ending?.result) return study.ending;
  const { result, tags } = verdict;
  const loser = { p1win: "Black", p2win: "White", draw: "a player", none: "a player" }[result];
  const reason = [...REASONS].find(([word]) => tags.some(([, value]) => value.toLowerCase() === word))?.[1](loser);
  const outcome = { p1win: "White wins", p2win: "Black wins", draw: "Draw", none: "No result" }[result];
  return { result, text: reason ? `${outcome}: ${reason}` : outcome };
}

/**
 * @param {Side} side
 * @returns {Result}
 */
export const lossFor = (side) => (side === "white" ? "p2win" : "p1win");

/**
 * A player's name, or the engine's and its level.
 *
 * @param {Study} study
 * @param {Side} side
 */
export function nameOf({ names, seats }, side) {
  const seat = seats[side];
  return names[side] ?? (seat && (seat.skill === null ? seat.engine : `${seat.engine}, level ${seat.skill}`));
}

/**
 * The name as the page shows it.
 *
 * @param {Study} study
 * @param {Side} side
 */
export const shownName = (study, side) => nameOf(study, side) ?? (study.seats.white || study.seats.black ? "You" : "");

/** @param {Study} study */
export function pairingOf(study) {
  const names = SIDES.map((side) => shownName(study, side));
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : "";
}
