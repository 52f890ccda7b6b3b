// A game's tree of moves. Nothing is changed in place, so an earlier version can be kept for undoing.
//
// A node's children are in the order of `nodes`, and the first goes on with its line. The game itself is the line of
// first children from the root to `end`; all else, even a move after `end`, is a side line.

/** @import { Game, Move, MoveNode, Study } from "../types.js" */
/** @typedef {{byId: Map<number, MoveNode>, children: Map<number, MoveNode[]>, lastId: number}} Index */

export const ROOT = 0;

/** @type {WeakMap<MoveNode[], Index>} */
const indexes = new WeakMap();

/** @param {Study} study */
function indexOf({ nodes }) {
  let index = indexes.get(nodes);
  if (index) return index;
  index = { byId: new Map(), children: new Map(), lastId: ROOT };
  for (const node of nodes) {
    index.byId.set(node.id, node);
    index.lastId = Math.max(index.lastId, node.id);
    if (node.id === ROOT) continue;
    if (!index.children.get(node.parent)?.push(node)) index.children.set(node.parent, [node]);
  }
  indexes.set(nodes, index);
  return index;
}

/**
 * @param {Study} study
 * @param {number} id
 */
export const hasNode = (study, id) => indexOf(study).byId.has(id);

/**
 * @param {Study} study
 * @param {number} id
 */
export function nodeOf(study, id) {
  const node = indexOf(study).byId.get(id);
  if (!node) throw new Error("that move is no longer in the game");
  return node;
}

/**
 * @param {Study} study
 * @param {number} id
 * @returns {readonly MoveNode[]}
 */
export const childrenOf = (study, id) => indexOf(study).children.get(id) ?? [];

/**
 * The moves that lead to a node, its own last.
 *
 * @param {Study} study
 * @param {number} id
 */
export function pathTo(study, id) {
  const path = [];
  for (let node = nodeOf(study, id); node.id !== ROOT; node = nodeOf(study, node.parent)) path.push(node);
  return path.reverse();
}

/** @param {Study} study */
export const mainLine = (study) => pathTo(study, study.end);

/**
 * @param {Study} study
 * @param {number} id
 */
export const isInGame = (study, id) => id === ROOT || mainLine(study).some((node) => node.id === id);

/**
 * A node and all that follow it, each after its parent.
 *
 * @param {Study} study
 * @param {number} id
 */
export function subtree(study, id) {
  const nodes = [nodeOf(study, id)];
  for (const node of nodes) nodes.push(...childrenOf(study, node.id));
  return nodes;
}

/**
 * The last move of the line that a node is in. A line also ends where a game once did, as by a loss on time.
 *
 * @param {Study} study
 * @param {number} id
 */
export function lineEnd(study, id) {
  if (isInGame(study, id)) return study.end;
  let node = nodeOf(study, id);
  while (!node.verdict && childrenOf(study, node.id).length > 0) node = childrenOf(study, node.id)[0];
  return node.id;
}

/**
 * The moves up to a node, as the server takes them.
 *
 * @param {Study} study
 * @param {number} id
 * @returns {Game}
 */
export function gameTo(study, id) {
  const path = pathTo(study, id);
  const clicks = path.some((node) => node.clicks) ? path.map((node) => node.clicks ?? []) : [];
  const isWon = ["p1win", "p2win"].includes(nodeOf(study, id).verdict?.result ?? "");
  const goesOn = isWon || (id !== study.end && childrenOf(study, id).length > 0);
  return { variant: study.variant, fen: study.fen, moves: path.map((node) => node.move), clicks, goesOn };
}

/**
 * Equal for two moments exactly when the same moves led to them.
 *
 * @param {Study} study
 * @param {number} id
 */
export function positionKey(study, id) {
  return [study.variant, study.fen, ...pathTo(study, id).map((node) => node.move)].join(" ");
}

/**
 * @param {Study} study
 * @param {number} id
 * @param {Partial<MoveNode>} fields
 * @returns {Study}
 */
export function annotated(study, id, fields) {
  return { ...study, nodes: study.nodes.map((node) => (node.id === id ? { ...node, ...fields } : node)) };
}

/**
 * The child with this move, which is added if there is none.
 *
 * @param {Study} study
 * @param {number} parent
 * @param {Move} move
 * @returns {[Study, number]}
 */
export function follow(study, parent, { name, text, clicks }) {
  const known = childrenOf(study, parent).find((child) => child.move === name);
  if (known) return [clicks ? annotated(study, known.id, { clicks }) : study, known.id];
  const id = indexOf(study).lastId + 1;
  const node = { id, parent, move: name, text: text === name ? undefined : text, clicks };
  return [{ ...study, nodes: [...study.nodes, node] }, id];
}

/**
 * Makes each of these nodes the first child of its parent.
 *
 * @param {Study} study
 * @param {MoveNode[]} nodes
 * @returns {Study}
 */
export function putFirst(study, nodes) {
  const moved = new Set(nodes.filter((node) => childrenOf(study, node.parent)[0] !== node));
  return moved.size > 0 ? { ...study, nodes: [...moved, ...study.nodes.filter((node) => !moved.has(node))] } : study;
}

/**
 * Makes the moves up to a node the game.
 *
 * @param {Study} study
 * @param {number} id
 * @returns {Study}
 */
export const endingAt = (study, id) => ({ ...putFirst(study, pathTo(study, id)), end: id });

/**
 * The first move of the side line that a node is in; none for a move of the game.
 *
 * @param {Study} study
 * @param {number} id
 */
export function branchOf(study, id) {
  const branches = (/** @type {MoveNode} */ node) =>
    node.parent === study.end || childrenOf(study, node.parent)[0] !== node;
  return pathTo(study, id).reverse().find(branches);
}

/**
 * Without a node and all that follow it.
 *
 * @param {Study} study
 * @param {number} id
 * @returns {Study}
 */
export function pruned(study, id) {
  const gone = new Set(subtree(study, id));
  const end = gone.has(nodeOf(study, study.end)) ? nodeOf(study, id).parent : study.end;
  return { ...study, end, nodes: study.nodes.filter((node) => !gone.has(node)) };
}

/**
 * The game as it is now, with the moves and the order of lines that it had before. What was added since stays.
 *
 * @param {Study} now
 * @param {Study} before
 * @param {boolean} restoresEnd Whether the game ends where it did before, too.
 * @returns {Study}
 */
export function restored(now, before, restoresEnd) {
  const nodes = new Map(before.nodes.map((node) => [node.id, node]));
  /** The id in `before` for each id of `now`. */
  const ids = new Map();
  let { lastId } = indexOf(before);
  for (const node of subtree(now, ROOT)) {
    const parent = ids.get(node.parent) ?? ROOT;
    const twin = node.id === ROOT ? nodes.get(ROOT) : childrenOf(before, parent).find(({ move }) => move === node.move);
    const id = twin?.id ?? ++lastId;
    ids.set(node.id, id);
    nodes.set(id, { ...twin, ...node, id, parent });
  }
  return endingAt({ ...now, nodes: [...nodes.values()] }, restoresEnd ? before.end : ids.get(now.end));
}
