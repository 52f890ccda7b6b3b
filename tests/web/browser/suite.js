// One browser and one server for all the tests, and a fresh tab for each.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Tab, dataFile, startBrowser, startServer } from "./harness.js";

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

export const RECORDS_FILE = dataFile("web/games.jsonl");
export const RECORDS = readFileSync(RECORDS_FILE, "utf8").trim().split("\n").map(JSON.parse);

/** A test that fails also if anything reaches the tab's console. `args` gives it a server of its own. */
export function tabTest(name, body, { args, prepare, ...options } = {}) {
  test(name, async (context) => {
    const own = args && (await startServer(args));
    const tab = await Tab.open(browser, (own ?? server).url, { reducedMotion: "reduce", ...options }, prepare);
    context.after(() => tab.context.close().then(own?.stop));
    await body(tab, own, context);
    assert.deepEqual(tab.errors, []);
  });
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

export async function eventually(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 1500, `never true: ${holds}`);
    await sleep(20);
  }
}
