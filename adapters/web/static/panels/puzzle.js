// Trying a puzzle: a game whose `Puzzle` tag gives the plies in which the side that moves first must win.
//
// The attempt is the game itself, so it is kept, saved and undone like any other. All that the panel says follows from
// the moves that led to the position on the board, and from the server's verdict on each of the solver's.

import { button, capitalised, causeOf, counted, part } from "../dom.js";
import { ServerGone, fetchPuzzleLine } from "../model/api.js";
import { lossFor, puzzlePlies } from "../model/study.js";
import { ROOT, annotated, childrenOf, endingAt, follow, gameTo, isInGame, mainLine } from "../model/tree.js";
import { pathTo, positionKey } from "../model/tree.js";
import { numbered } from "./moves.js";

/** @import { Move, MoveNode, Study } from "../types.js" */
/** @import { Change, Session } from "../model/session.js" */

/** @typedef {{line: Move[] | null} | {fault: string}} Verdict The best line after a move; `null` if the win is gone. */

/**
 * @typedef {{state: "open" | "right" | "solved" | "shown"}
 *   | {state: "judging" | "wrong", node: MoveNode}
 *   | {state: "failed", node: MoveNode, fault: string}
 *   | {state: "defending", defence: Move}} Attempt
 */

/** An instant defence would hide the move before it. */
const PAUSE_MS = 400;
const SHOWN = "The solution";

/**
 * @param {Study} study
 * @param {number} from
 * @param {Move[]} moves
 */
function extended(study, from, moves) {
  let end = from;
  for (const move of moves) [study, end] = follow(study, end, move);
  return endingAt(study, end);
}

/**
 * @param {Study} study
 * @param {MoveNode} node
 */
const keyOf = (study, { id }) => `${puzzlePlies(study)} ${positionKey(study, id)}`;

/**
 * A weak defence does not make up for a wrong move, so the first move that is not right decides.
 *
 * @param {Session} session
 * @param {Map<string, Verdict>} verdicts
 * @returns {Attempt}
 */
function attemptOf(session, verdicts) {
  const { study, at } = session.state;
  const path = puzzlePlies(study) > 0 ? pathTo(study, at) : [];
  if (path.length === 0) return { state: "open" };
  let defence;
  for (const node of path.filter((_, ply) => ply % 2 === 0)) {
    const verdict = verdicts.get(keyOf(study, node));
    if (!verdict) return { state: "judging", node };
    if ("fault" in verdict) return { state: "failed", node, fault: verdict.fault };
    if (!verdict.line) return { state: "wrong", node };
    defence = node.id === at ? verdict.line.at(0) : undefined;
  }
  if (defence && (at === study.end || childrenOf(study, at).length === 0)) return { state: "defending", defence };
  if (path[0].comment?.endsWith(SHOWN)) return { state: "shown" };
  return { state: session.view.ending?.result === lossFor(session.sideAt(1)) ? "solved" : "right" };
}

/**
 * @param {Session} session
 * @param {Attempt} attempt
 */
function newsOf(session, attempt) {
  switch (attempt.state) {
    case "open":
      return "Find the first move.";
    case "judging":
    case "defending":
      return "Checking…";
    case "failed":
      return `The move could not be checked: ${attempt.fault}`;
    case "wrong": {
      const ply = pathTo(session.state.study, attempt.node.parent).length;
      return `${attempt.node === session.node ? "That" : numbered(session, attempt.node, ply)} does not win in time.`;
    }
    case "right":
      return session.ply % 2 === 0 ? "Right. Go on." : "Right.";
    case "solved":
      return "Solved.";
    case "shown":
      return "The solution is in the move list.";
  }
}

/**
 * @param {Session} session
 * @returns {Promise<Change>}
 */
async function showSolution({ state: { study } }) {
  const line = await fetchPuzzleLine(gameTo(study, ROOT), puzzlePlies(study));
  if (!line?.[0]) throw new Error("this position cannot be won in so few moves");
  const solved = extended(study, ROOT, line);
  const [{ id, comment = "" }] = mainLine(solved);
  const fields = { comment: comment.endsWith(SHOWN) ? comment : `${comment} ${SHOWN}`.trim() };
  return { study: annotated(solved, id, fields), at: id, entered: [] };
}

/** @param {Session} session */
export function offerPuzzles(session) {
  /** @type {Map<string, Verdict>} */
  const verdicts = new Map();
  /** @type {Set<string>} */
  const asked = new Set();
  const attempt = () => attemptOf(session, verdicts);
  let timer = 0;

  /** @param {MoveNode} node */
  async function judge(node) {
    const { study } = session.state;
    const key = keyOf(study, node);
    if (asked.has(key)) return;
    asked.add(key);
    try {
      verdicts.set(key, { line: await fetchPuzzleLine(gameTo(study, node.id), puzzlePlies(study)) });
    } catch (error) {
      if (error instanceof ServerGone) session.report(error);
      else verdicts.set(key, { fault: causeOf(error) });
    }
    asked.delete(key);
    session.update(() => ({}));
  }

  function defend() {
    timer = 0;
    const now = attempt();
    if (now.state !== "defending") return null;
    const study = extended(session.state.study, session.state.at, [now.defence]);
    return { study, at: study.end };
  }

  /** A wrong move stays, as a side line. */
  function tryAgain() {
    const { study } = session.state;
    const now = attempt();
    if (now.state === "failed") verdicts.delete(keyOf(study, now.node));
    if (now.state !== "wrong") return {};
    const { id, parent } = now.node;
    return { study: isInGame(study, id) ? endingAt(study, parent) : study, at: parent, entered: [] };
  }

  button("puzzle-retry").onclick = () => session.change(tryAgain);
  button("puzzle-solution").onclick = () => session.change(() => showSolution(session));
  button("puzzle-next").onclick = () => button("next-game").click();
  session.awaitsReply = () => session.ply % 2 === 1 && ["judging", "defending"].includes(attempt().state);

  session.watch(() => {
    const plies = puzzlePlies(session.state.study);
    part("puzzle").hidden = plies === 0;
    if (plies === 0) return;
    const now = attempt();
    const { state } = now;
    if (session.isOnline && state === "judging") judge(now.node);
    if (session.isOnline && state === "defending") timer ||= setTimeout(() => session.update(defend), PAUSE_MS);
    part("puzzle-task").textContent =
      `${capitalised(session.sideAt(0))} wins in ${counted(Math.ceil(plies / 2), "move")}`;
    part("puzzle-news").textContent = newsOf(session, now);
    part("puzzle-news").className = state;
    button("puzzle-retry").hidden = state !== "wrong" && state !== "failed";
    button("puzzle-solution").hidden = state === "solved" || state === "shown";
    button("puzzle-next").hidden = part("library").hidden || button("next-game").disabled;
  });
}
