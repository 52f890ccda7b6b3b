// One browser and one server for all the tests, and a fresh tab for each.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { serveFiles } from "./file-server.js";
import { SITE, Tab, dataFile, startBrowser, startHost, startServer } from "./harness.js";

export { eventually } from "./harness.js";

const [browser, server] = await Promise.all([startBrowser(), startHost()]);
after(() => Promise.all([browser.close(), server.stop()]));

export const RECORDS_FILE = dataFile("web/games.jsonl");
export const RECORDS = readFileSync(RECORDS_FILE, "utf8").trim().split("\n").map(JSON.parse);

export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/**
 * Moves with which to try each job in three kinds of game: a `line` of four, `others` in place of its second move,
 * and two `replies` to the first of those.
 */
export const SAMPLES = [
  { game: "hexquint", line: ["e5", "f6", "e4", "e6"], others: ["a1", "a2"], replies: ["i9", "i8"] },
  {
    game: "hive",
    line: ["wS1", "bS1 wS1-", "wQ -wS1", "bQ bS1-"],
    others: ["bG1 wS1/", "bA1 wS1\\"],
    replies: ["wA1 /wS1", "wB1 -wS1"],
  },
  { game: "trax", line: ["@0+", "B1+", "C1+", "D1+"], others: ["A2\\", "B1/"], replies: ["A3+", "A0+"] },
];

/** As over plain HTTP. It spares each test the download of the whole site. */
const dropServiceWorkers = () => delete Navigator.prototype.serviceWorker;

async function run(context, body, own, { prepare, isKept, ...options }) {
  const { url } = own ?? server;
  const foreign = [];
  async function watch(page) {
    const isOwn = (address) => /^(blob|data):/.test(address) || address.startsWith(url);
    page.context().on("request", (request) => isOwn(request.url()) || foreign.push(request.url()));
    if (!isKept) await page.context().addInitScript(dropServiceWorkers);
    await prepare?.(page);
  }
  let tab = null;
  context.after(async () => (await tab?.context.close(), own?.stop()));
  tab = await Tab.open(browser, url, { reducedMotion: "reduce", ...options }, watch);
  tab.context.setDefaultTimeout(60_000);
  await body(tab, own, context);
  assert.deepEqual([tab.errors, SITE ? foreign : []], [[], []]);
}

/**
 * A test that fails also if anything reaches the tab's console, or the static site asks for a file that is not its own.
 * `args` gives it a `quintile-web` of its own, so the static site has no such test.
 */
export function tabTest(name, body, { args, ...options } = {}) {
  if (SITE && args) return;
  test(name, async (context) => run(context, body, args && (await startServer(args)), options));
}

/** A test of the static site alone, with a file server of its own. With `isKept` it has its service worker. */
export function siteTest(name, body, { alter, ...options } = {}) {
  if (SITE) test(name, async (context) => run(context, body, await serveFiles(SITE, alter), options));
}

/** Shows `watch` the body of each request with this path, and holds the request back until that is done. */
export async function intercept({ context, page }, path, watch) {
  if (!SITE) {
    // A tab may be closed meanwhile.
    const pass = (route) => route.continue().catch(() => {});
    return context.route(`**/api/${path}`, async (route) => (await watch(route.request().postDataJSON()), pass(route)));
  }
  function wrap(path) {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const watched = () => message.path === path && window.watchRequest(JSON.parse(message.body));
      this.queue = Promise.resolve(this.queue)
        .then(watched)
        .then(() => post.call(this, message));
    };
  }
  await context.exposeFunction("watchRequest", watch);
  await Promise.all([context.addInitScript(wrap, path), page.evaluate(wrap, path)]);
}

/** The browser logs each request that finds no server, or no file. */
export function forgiveLostRequests({ errors }) {
  errors.splice(0, Infinity, ...errors.filter((text) => !/ERR_|\b404\b|fetching the script/.test(text)));
}

/** The mock engine, in a folder of its own. */
export function mockEngine() {
  const folder = mkdtempSync(join(tmpdir(), "quintile-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const read = (name) => readFileSync(join(folder, name), "utf8");
  return {
    args: ["--engine", `sh '${fileURLToPath(new URL("../mock-engine.sh", import.meta.url))}' '${folder}'`],
    onGo: (script) => writeFileSync(join(folder, "on-go"), script),
    log: () => read("log"),
    running: () => read("pids").trim().split("\n").map(Number).filter(isRunning).length,
  };
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
