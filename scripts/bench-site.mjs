#!/usr/bin/env node
// Measures the static site in headless Chromium, on Linux: its size, the time to a first move, its speed beside the
// native engine, how soon it stops, and its memory. Exits with 1 if a bound is missed.
//
// example: npm ci --prefix tests/web && scripts/build-site.sh site && scripts/bench-site.mjs site target/release

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { compressedSize, serveFiles, withoutJspi } from "../tests/web/browser/file-server.js";
import { Tab, startBrowser, startServer } from "../tests/web/browser/harness.js";

/** Each with a first move. */
const GAMES = { hive: "wS1", trax: "@0+", hexquint: "e5" };
const ROUNDS = 5;
/** 10 Mbit/s. */
const BYTES_PER_MS = 1250;
const ROUND_TRIP_MS = 20;

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

function report(task, figure, unit, isInBounds = true) {
  console.log([task, figure.toFixed(figure < 10 ? 2 : 0), unit, isInBounds ? "" : "MISSED"].join("\t").trim());
  if (!isInBounds) process.exitCode = 1;
}

/** Runs `work` with a browser and a file server of its own. */
async function visit(alter, work) {
  const [browser, site] = await Promise.all([startBrowser(), serveFiles(folder, alter)]);
  try {
    return await work(browser, site.url);
  } finally {
    await Promise.all([browser.close(), site.stop()]);
  }
}

/** From asking for the page, through the gallery and a move of one's own, to the engine's answer. */
async function firstVisit(game) {
  const sizes = new Map();
  let freeAt = 0;
  async function overSlowLine(name, bytes) {
    if (!name.startsWith("networks/")) sizes.set(name, bytes.length);
    freeAt = Math.max(freeAt, performance.now() + ROUND_TRIP_MS) + bytes.length / BYTES_PER_MS;
    await sleep(freeAt - performance.now());
    return bytes;
  }
  return visit(overSlowLine, async (browser, url) => {
    const { page } = await Tab.open(browser, url, { staysInGallery: true });
    const times = await page.evaluate(
      async ([game, move]) => {
        const until = async (holds) => {
          while (!holds()) await new Promise((go) => setTimeout(go, 2));
          return performance.now();
        };
        const gallery = performance.now();
        document.querySelector(`[data-game=${game}] .play`).click();
        document.getElementById("typed-move").value = move;
        document.getElementById("move-form").requestSubmit();
        const own = await until(() => document.querySelector("#moves .name"));
        return { gallery, own, answer: await until(() => document.querySelector("#moves .black")) };
      },
      [game, GAMES[game]],
    );
    await page.evaluate(() => navigator.serviceWorker.ready);
    const sent = [...sizes.values()].reduce((sum, size) => sum + size);
    return { ...times, sent, bytes: compressedSize(folder, sizes.keys()) };
  });
}

/** The two engines take turns to play the same game. */
async function compareSpeeds(browser, url) {
  const server = await startServer([], programs);
  const tabs = [await Tab.open(browser, url), await Tab.open(browser, server.url)];
  const total = (lines, count) => lines.reduce((sum, line) => sum + count(line), 0);
  for (const game of Object.keys(GAMES)) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      const plays = [];
      for (const tab of tabs) plays.push(await tab.selfPlay(game, 16, { nodes: 100_000 }));
      if (new Set(plays.map((lines) => lines.map(({ text }) => text).join())).size > 1) throw new Error("moves differ");
      rounds.push(plays.map((lines) => total(lines, (it) => it.nodes) / total(lines, (it) => it.nodes / it.nps)));
    }
    const share = median(rounds.map(([ours, native]) => ours / native));
    report(`${game}: WebAssembly`, median(rounds.map(([ours]) => ours)), "nodes/s");
    report(`${game}: share of the native speed`, 100 * share, "%", share >= 0.5);
  }
  await server.stop();
}

/** Runs in the page. Each time is from ending a search until the engine has answered the shortest new one. */
async function timeStops(variant) {
  const { Engine } = await import(new URL("model/engine.js", document.querySelector("script").src));
  const engine = new Engine();
  const [game, limits] = [
    { variant, fen: null, moves: [] },
    { skill: 20, lines: 1, movetime: 60_000 },
  ];
  const times = [];
  while (times.length < 9) {
    await new Promise((go) => engine.search("Quintile", game, limits, go));
    await new Promise((go) => setTimeout(go, 300));
    const start = performance.now();
    await engine.search("Quintile", game, { ...limits, nodes: 1 });
    times.push(performance.now() - start);
  }
  engine.close();
  return times;
}

/** Two engines play, beside the analysis. The memory is the tab's own, without the browser's shared code. */
async function load(browser, url) {
  const tab = await Tab.open(browser, url);
  await tab.newGame({ game: "hive-mlp", mode: "watch", level: 20, time: 500 });
  await tab.keys("a");
  await tab.page.evaluate(() => {
    window.longest = 0;
    const note = (entry) => (window.longest = Math.max(window.longest, entry.duration));
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "longtask" });
  });
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const own = ({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1] * 1024e-6;
  let megabytes = 0;
  for (let looks = 0; looks < 100; looks++) {
    await sleep(200);
    megabytes = Math.max(megabytes, ...processInfo.filter(({ type }) => type === "renderer").map(own));
  }
  const longest = await tab.page.evaluate(() => window.longest);
  report("the page's longest task while two engines play and one analyses, if over 50", longest, "ms", longest <= 100);
  report("the tab's most memory meanwhile", megabytes, "MB", megabytes < 300);
}

const [folder, programs] = process.argv.slice(2);
if (!programs) {
  console.error("usage: scripts/bench-site.mjs FOLDER-OF-THE-SITE FOLDER-OF-PROGRAMS");
  process.exit(2);
}
for (const game of Object.keys(GAMES)) {
  const visits = [];
  while (visits.length < 3) visits.push(await firstVisit(game));
  const [gallery, own, answer] = ["gallery", "own", "answer"].map((key) => median(visits.map((it) => it[key])));
  const [{ sent, bytes }] = visits;
  if (game === "hive") report("all files but the networks, compressed", bytes / 1e6, "MB", bytes < 2e6);
  if (game === "hive") report("the same from a server that does not compress", sent / 1e6, "MB");
  report(`${game}: first visit, to the gallery`, gallery, "ms");
  report(`${game}: to one's first move`, own, "ms", own < 3000);
  report(`${game}: to the engine's answer`, answer, "ms");
}
await visit(undefined, compareSpeeds);
for (const [how, alter] of Object.entries({ "": undefined, ", without JSPI": withoutJspi })) {
  const times = await visit(alter, async (browser, url) =>
    (await Tab.open(browser, url)).page.evaluate(timeStops, "hive"),
  );
  report(`from a stop to the next answer${how}: median`, median(times), "ms", median(times) < 100);
  report(`from a stop to the next answer${how}: most`, Math.max(...times), "ms");
}
await visit(undefined, load);
