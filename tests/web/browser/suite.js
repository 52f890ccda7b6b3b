// One browser and one server for all the tests, and a fresh tab for each.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Tab, dataFile, startBrowser, startServer } from "./harness.js";

export { eventually } from "./harness.js";

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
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

/** A test that fails also if anything reaches the tab's console. `args` gives it a server of its own. */
export function tabTest(name, body, { args, prepare, ...options } = {}) {
  test(name, async (context) => {
    const own = args && (await startServer(args));
    const tab = await Tab.open(browser, (own ?? server).url, { reducedMotion: "reduce", ...options }, prepare);
    context.after(() => tab.context.close().then(() => own?.stop()));
    tab.context.setDefaultTimeout(20_000);
    await body(tab, own, context);
    assert.deepEqual(tab.errors, []);
  });
}

/** The browser logs each request that finds no server. */
export function forgiveLostRequests({ errors }) {
  errors.splice(0, Infinity, ...errors.filter((text) => !/ERR_/.test(text)));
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
