#!/usr/bin/env node
// Measures how soon a click on the board shows, in headless Chromium: in a new game of each kind, and in a tree of
// 2,000 moves. Exits with 1 if any median is over 50 ms.
//
// example: npm ci --prefix tests/web && scripts/bench-web.mjs target/release

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Tab, picker, startBrowser, startServer } from "../tests/web/browser/harness.js";

const GAMES = ["hexquint", "quint", "quad", "hexnut", "babylon", "diydraughts", "hive-mlp", "trax"];
const CLICKS = 30;
const TREE_MOVES = 2000;
const MOST_MS = 50;
/** A player does not click again at once, and the last move's animation should not be what is timed. */
const REST_MS = 200;

/** Runs in the page. Times each press from the input's arrival until the frame with its outcome has been painted. */
function timeClicks() {
  const times = (window.clickTimes = /** @type {number[]} */ ([]));
  let pressed = 0;
  // A piece is picked up as the button goes down, and a move is made as it comes up.
  for (const kind of ["pointerdown", "pointerup"]) addEventListener(kind, (event) => (pressed = event.timeStamp));
  // The status is written in the same task that draws the board.
  new MutationObserver(() => {
    const start = pressed;
    pressed = 0;
    if (!start) return;
    // A message posted as a frame begins arrives once that frame is painted.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => times.push(performance.now() - start);
    requestAnimationFrame(() => port2.postMessage(null));
  }).observe(document.getElementById("status"), { childList: true });
}

/** @typedef {<T>(items: T[]) => T} Pick */

/**
 * A random game of up to 80 moves with side lines of up to 12, every tenth move with a comment, as a PGN file.
 *
 * @param {string} url
 * @param {string} variant
 * @param {Pick} pick
 */
async function randomTree(url, variant, pick) {
  const engine = spawn(join(programs, "quintile"), ["--game", variant], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface(engine.stdout)[Symbol.asyncIterator]();
  async function anyMove(moves) {
    engine.stdin.write(`position startpos moves ${moves.join(" ")}\nquery moves\n`);
    return pick((await replies.next()).value.trim().split(" ").slice(1));
  }
  const nodes = [{ id: 0, moves: [] }];
  const byLine = new Map();
  let last = null;
  while (nodes.length <= TREE_MOVES) {
    let node = pick(nodes);
    for (let left = last ? 12 : 80, move; left > 0 && (move = await anyMove(node.moves)); left--) {
      const moves = [...node.moves, move];
      const id = nodes.length;
      const child = { id, parent: node.id, move, moves, comment: id % 10 ? "" : "A comment on this move" };
      if (!byLine.has(String(moves))) byLine.set(String(moves), nodes[nodes.push(child) - 1]);
      node = byLine.get(String(moves));
    }
    last ??= node;
  }
  engine.stdin.end();
  const game = { variant, fen: null, moves: last.moves };
  const body = JSON.stringify({ game, white: "a", black: "b", tree: { nodes, end: last.id } });
  const { text } = await (await fetch(`${url}api/export`, { method: "POST", body })).json();
  return { name: "tree.pgn", mimeType: "text/plain", buffer: Buffer.from(text) };
}

/**
 * @param {Tab} tab
 * @param {Pick} pick
 * @param {() => Promise<unknown>} goElsewhere Called first, again after every ten clicks, and at the end of a game.
 * @returns {Promise<number[]>} The time of each click, sorted.
 */
async function measure(tab, pick, goElsewhere) {
  const times = [];
  while (times.length < CLICKS) {
    await goElsewhere();
    await tab.page.waitForTimeout(REST_MS);
    await tab.page.evaluate(() => window.clickTimes.splice(0));
    for (let clicks = 0; clicks < 10 && (await tab.clickAny(pick)); clicks++) await tab.page.waitForTimeout(REST_MS);
    times.push(...(await tab.page.evaluate(() => window.clickTimes.splice(0))));
  }
  return times.sort((one, other) => one - other);
}

const programs = process.argv[2];
if (!programs || programs.startsWith("-")) {
  console.error("usage: scripts/bench-web.mjs FOLDER-OF-PROGRAMS [GAME…]");
  process.exit(2);
}
const server = await startServer([], programs);
const browser = await startBrowser();
try {
  const tab = await Tab.open(browser, server.url);
  await tab.page.evaluate(timeClicks);
  console.log(["game", "tree_moves", "clicks", "median_ms", "p95_ms", "max_ms"].join("\t"));
  for (const game of process.argv.length > 3 ? process.argv.slice(3) : GAMES) {
    const pick = picker(1);
    const report = (treeMoves, times) => {
      const [median, high, most] = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
      console.log([game, treeMoves, times.length, ...[median, high, most].map((ms) => ms.toFixed(1))].join("\t"));
      if (median > MOST_MS) process.exitCode = 1;
    };
    await tab.newGame({ game });
    report(0, await measure(tab, pick, async () => (await tab.count("#status.over")) && tab.newGame({ game })));
    await tab.openFile(await randomTree(server.url, game, pick));
    await tab.page.locator("#moves button >> nth=1000").waitFor({ state: "attached" });
    const moves = await tab.page.locator("#moves button").all();
    report(moves.length, await measure(tab, pick, () => pick(moves).click()));
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
