#!/usr/bin/env node
// Measures how soon a click on the board shows, over a whole game of each kind, in headless Chromium.
// Exits with 1 if the 95th percentile of any game is over 50 ms.
//
// example: npm ci --prefix tests/web && scripts/bench-web.mjs target/release

import { readFileSync } from "node:fs";
import { Tab, dataFile, startBrowser, startServer } from "../tests/web/browser/harness.js";

const MOST_MS = 50;
/** A player does not click again at once, and the last move's animation should not be what is timed. */
const REST_MS = 200;

/** Runs in the page. Times each press from the input's arrival until the frame with its outcome has been painted. */
function timeClicks() {
  const times = (window.clickTimes = /** @type {number[]} */ ([]));
  let pressed = 0;
  const board = document.getElementById("board");
  board.addEventListener("pointerdown", (event) => (pressed = event.timeStamp));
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

/**
 * @param {Tab} tab
 * @param {{game: string, moves: string[]}} record
 * @returns {Promise<number[]>} The time of each click, sorted.
 */
async function measure(tab, { game, moves }) {
  await tab.newGame({ game });
  for (const name of moves) {
    await tab.page.waitForTimeout(REST_MS);
    await tab.clickMove(name);
  }
  await tab.page.waitForTimeout(REST_MS);
  if (String(await tab.moves()) !== String(moves)) throw new Error(`the clicks did not make the game of ${game}`);
  return (await tab.page.evaluate(() => window.clickTimes.splice(0))).sort((one, other) => one - other);
}

const programs = process.argv[2];
if (!programs || programs.startsWith("-")) {
  console.error("usage: scripts/bench-web.mjs FOLDER-OF-PROGRAMS");
  process.exit(2);
}
const server = await startServer([], programs);
const browser = await startBrowser();
try {
  const tab = await Tab.open(browser, server.url);
  await tab.page.evaluate(timeClicks);
  console.log(["game", "clicks", "median_ms", "p95_ms", "max_ms"].join("\t"));
  for (const line of readFileSync(dataFile("web/games.jsonl"), "utf8").trim().split("\n")) {
    const record = JSON.parse(line);
    const times = await measure(tab, record);
    const [median, high, most] = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
    console.log([record.game, times.length, ...[median, high, most].map((ms) => ms.toFixed(1))].join("\t"));
    if (high > MOST_MS) process.exitCode = 1;
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
