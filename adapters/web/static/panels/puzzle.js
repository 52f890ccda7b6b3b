// Trying a puzzle: a game whose `Puzzle` tag gives the plies in which the side that moves first must win.
//
// The attempt is the game itself, so it is kept, saved and undone like any other. The server judges each move.

import { button, capitalised, counted, part } from "../dom.js";
import { fetchPuzzleLine } from "../model/api.js";
import { ROOT, annotated, endingAt, follow, gameTo, mainLine } from "../model/tree.js";

/** @import { Move, Study } from "../types.js" */
/** @import { Change, Session } from "../model/session.js" */

/** An instant defence would hide the move before it. */
const PAUSE_MS = 400;
const SHOWN = "The solution";
const NEWS = {
  open: "Only one first move wins in time.",
  judging: "Checking…",
  right: "Right. Go on.",
  wrong: "That does not win in time.",
  solved: "Solved.",
  shown: "The solution is in the move list.",
};

/**
 * 0 for a game that is no puzzle.
 *
 * @param {Study} study
 */
function pliesOf({ tags }) {
  const value = tags.find(([name]) => name === "Puzzle")?.[1] ?? "";
  return /^\d\d?$/.test(value) ? Number(value) : 0;
}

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

/** @param {Session} session */
export function offerPuzzles(session) {
  /** The best line from each position of an attempt that has been judged; `null` where the win was let slip. */
  const verdicts = /** @type {Map<string, Move[] | null>} */ (new Map());
  const keyOf = () => `${pliesOf(session.state.study)} ${session.endKey}`;
  let asked = "";

  /** @param {Move} defence */
  function defend(defence) {
    const { study, at } = session.state;
    const longer = extended(study, study.end, [defence]);
    return { study: longer, at: at === study.end ? longer.end : at };
  }

  async function judge() {
    const key = keyOf();
    const { slot, study } = session.state;
    const defends = session.length % 2 === 1;
    asked = key;
    const pause = new Promise((resolve) => setTimeout(resolve, defends ? PAUSE_MS : 0));
    const line = await fetchPuzzleLine(gameTo(study, study.end), pliesOf(study));
    await pause;
    verdicts.set(key, line);
    const isDue = () => defends && line?.[0] && keyOf() === key && session.state.slot === slot;
    await session.update(() => (line && isDue() ? defend(line[0]) : {}));
  }

  /** @returns {keyof NEWS} */
  function stateOf() {
    const { study } = session.state;
    const line = verdicts.get(keyOf());
    if (session.length === 0) return "open";
    if (line === null) return "wrong";
    if (!line) return "judging";
    if (line.length > 0) return "right";
    return mainLine(study).some(({ comment }) => comment === SHOWN) ? "shown" : "solved";
  }

  /** @returns {Promise<Change>} */
  async function showSolution() {
    const { study } = session.state;
    const line = await fetchPuzzleLine(gameTo(study, ROOT), pliesOf(study));
    if (!line?.[0]) throw new Error("this position cannot be won in so few moves");
    const solved = extended(study, ROOT, line);
    const [first] = mainLine(solved);
    return { study: annotated(solved, first.id, { comment: first.comment ?? SHOWN }), at: first.id, entered: [] };
  }

  /** The wrong move stays, as a side line. */
  function tryAgain() {
    const { study } = session.state;
    const wrong = mainLine(study)[2 * Math.ceil(session.length / 2) - 2];
    return wrong ? { study: endingAt(study, wrong.parent), at: wrong.parent, entered: [] } : null;
  }

  button("puzzle-retry").onclick = () => session.change(tryAgain);
  button("puzzle-solution").onclick = () => session.change(showSolution);
  button("puzzle-next").onclick = () => button("next-game").click();

  session.watch(() => {
    const plies = pliesOf(session.state.study);
    part("puzzle").hidden = plies === 0;
    if (asked !== keyOf()) asked = "";
    if (plies === 0) return;
    if (session.length > 0 && !asked) judge().catch((error) => session.report(error));
    const state = stateOf();
    part("puzzle-task").textContent =
      `${capitalised(session.sideAt(0))} wins in ${counted(Math.ceil(plies / 2), "move")}`;
    part("puzzle-news").textContent = NEWS[state];
    part("puzzle-news").className = state;
    button("puzzle-retry").hidden = state !== "wrong";
    button("puzzle-solution").hidden = state === "solved" || state === "shown";
    button("puzzle-next").hidden = part("library").hidden || button("next-game").disabled;
  });
}
