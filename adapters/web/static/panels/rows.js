// Lays a tree of moves out as the rows of the move list: the game in two columns, cut by comments and side lines.

import { ROOT, childrenOf, mainLine, nodeOf } from "../model/tree.js";

/** @import { MoveNode, Study } from "../types.js" */

/**
 * @typedef {object} Row
 * @property {"pair" | "comment" | "preface" | "line"} kind
 * @property {MoveNode[]} nodes
 * @property {number} ply How many moves come before its first.
 * @property {number} [depth] How deep a side line is nested, from 1.
 * @property {boolean} [opens] Whether a side line begins with this row.
 */

/** A row is drawn again as a whole when one of its moves changes. */
const MOST_IN_A_ROW = 40;

/**
 * Adds the side lines that begin with these moves. As in PGN, a move's alternatives come before what follows it.
 *
 * @param {Row[]} rows
 * @param {Study} study
 * @param {readonly MoveNode[]} firsts
 * @param {number} firstPly
 */
function addSideLines(rows, study, firsts, firstPly) {
  /** @type {(nodes: readonly MoveNode[], ply: number, depth: number) => Row[]} */
  const opening = (nodes, ply, depth) =>
    [...nodes].reverse().map((node) => ({ kind: "line", nodes: [node], ply, depth, opens: true }));
  const pending = opening(firsts, firstPly, 1);
  for (let row = pending.pop(); row; row = pending.pop()) {
    rows.push(row);
    const { nodes, depth = 1 } = row;
    for (;;) {
      const node = nodes[nodes.length - 1];
      const ply = row.ply + nodes.length - 1;
      const others = row.opens && nodes.length === 1 ? [] : childrenOf(study, node.parent).slice(1);
      const next = childrenOf(study, node.id)[0];
      if (next && others.length === 0 && nodes.length < MOST_IN_A_ROW) {
        nodes.push(next);
        continue;
      }
      if (next) pending.push({ kind: "line", nodes: [next], ply: ply + 1, depth });
      pending.push(...opening(others, ply, depth + 1));
      break;
    }
  }
}

/**
 * @param {Study} study
 * @param {boolean} whiteBegins
 */
export function rowsOf(study, whiteBegins) {
  const root = nodeOf(study, ROOT);
  const game = mainLine(study);
  /** @type {Row[]} */
  const rows = root.comment ? [{ kind: "comment", nodes: [root], ply: 0 }] : [];
  game.forEach((node, ply) => {
    if (node.preface) rows.push({ kind: "preface", nodes: [node], ply });
    const last = rows.at(-1);
    if (last?.kind === "pair" && (ply % 2 === 0) !== whiteBegins) last.nodes.push(node);
    else rows.push({ kind: "pair", nodes: [node], ply });
    if (node.comment) rows.push({ kind: "comment", nodes: [node], ply });
    addSideLines(rows, study, childrenOf(study, node.parent).slice(1), ply);
  });
  addSideLines(rows, study, childrenOf(study, study.end), game.length);
  return rows;
}
