// What only the static site does: its downloads, its life offline, new versions, and its engine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compressedSize, withoutJspi } from "./file-server.js";
import { PROGRAMS, SITE, startBrowser } from "./harness.js";
import { eventually, forgiveLostRequests, siteTest } from "./suite.js";

const KEPT = { isKept: true };
const networksOf = ({ sent }) => sent.filter((name) => name.startsWith("networks/"));
const expectMoves = (tab, count) => eventually(async () => (await tab.moves()).length === count);
const untilKept = (tab) => eventually(() => tab.page.evaluate(() => !!navigator.serviceWorker.controller));
const versionOf = (tab) => tab.page.$eval("script", ({ src }) => src.split("/").at(-2));

async function expectHint(tab) {
  await tab.press("#hint");
  await tab.expectText("#hint-text", "Hint:");
}

siteTest(
  "under 2 MB comes first, and a network when its engine first thinks; after that the site needs no server",
  async (tab, site) => {
    await untilKept(tab);
    await tab.load('[Variant "hive"] wS1 *');
    await tab.newGame({ game: "hexquint", mode: "engine", side: "white", time: 50 });
    assert.deepEqual(networksOf(site), []);
    const bytes = compressedSize(SITE, site.sent);
    assert.ok(bytes > 1e6 && bytes < 2e6, `${bytes} bytes`);
    await tab.click("e5");
    await expectMoves(tab, 2);
    await expectHint(tab);
    assert.equal(networksOf(site).length, 1);

    await site.stop();
    await tab.reload();
    await tab.press("#cells [aria-disabled=false][aria-label$=empty] >> nth=0");
    await expectMoves(tab, 4);
    assert.ok(await tab.page.isHidden("#network-warning"));
    await tab.press("#show-gallery");
    await tab.press("[data-game=trax] .play");
    await tab.type("@0+");
    await expectMoves(tab, 2);
    await tab.expectText("#network-warning", "weaker");
    forgiveLostRequests(tab);
  },
  KEPT,
);

siteTest(
  "without its network the engine plays on and says so, a review waits for it, and it may come later",
  async (tab, site) => {
    const failures = [() => null, (bytes) => bytes.subarray(0, 1000), () => "<html>A page for any address</html>"];
    await tab.load("startpos moves e5");
    for (const [index, failure] of failures.entries()) {
      site.alter = (name, bytes) => (name.startsWith("networks/") ? failure(bytes) : bytes);
      await tab.type(`a${index + 1}`);
      await expectHint(tab);
      await tab.expectText("#network-warning", "network could not be downloaded");
      await tab.press("#review");
      await tab.expectText("#message", "The review stopped: this game's network");
    }
    site.alter = (_, bytes) => bytes;
    await tab.press("#review");
    await tab.expectText("#review", "Review again");
    assert.deepEqual([await tab.page.isHidden("#network-warning"), (await tab.moves()).length], [true, 4]);
    forgiveLostRequests(tab);
  },
);

siteTest("a download that never ends does not hold up the game", async (tab, site) => {
  site.alter = (name, bytes) => (name.startsWith("networks/") ? new Promise(() => {}) : bytes);
  await tab.click("e5");
  await expectMoves(tab, 2);
  await tab.expectText("#network-warning", "weaker");
});

/** As `alter`, this serves the site under another version's name, and nothing under its own. */
function asVersion(old, version) {
  return (name, bytes) => {
    if (name.startsWith(version)) return readFileSync(join(SITE, name.replace(version, old)));
    if (name.startsWith(old)) return null;
    return /^(index.html|service-worker.js)$/.test(name) ? String(bytes).replaceAll(old, version) : bytes;
  };
}

/** Gives the state in which the browser's attempt at a new version ends. */
function update(tab) {
  return tab.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise((go) => (registration.onupdatefound = () => go(registration.installing)));
    await registration.update();
    const worker = await found;
    while (!/activated|redundant/.test(worker.state)) await new Promise((go) => (worker.onstatechange = go));
    return worker.state;
  });
}

siteTest(
  "a new version takes over only when it is whole, and an open tab plays on with the old",
  async (tab, site) => {
    await untilKept(tab);
    await tab.load("startpos moves e5 f6");
    const old = await versionOf(tab);
    site.alter = (name, bytes) => asVersion(old, "cut")(name, bytes)?.slice(0, name.includes(".wasm") ? 999 : Infinity);
    assert.equal(await update(tab), "redundant");
    for (const version of ["second", "third"]) {
      assert.equal(await tab.page.isVisible("#update-warning"), version === "third");
      site.alter = asVersion(old, version);
      assert.equal(await update(tab), "activated");
      await tab.expectText("#update-warning", "A new version");
    }
    assert.equal((await tab.page.evaluate(() => caches.keys())).filter((name) => name.includes(old)).length, 0);
    await expectHint(tab);
    await tab.click("e4");

    await site.stop();
    await Promise.all([tab.page.waitForEvent("load"), tab.page.click('#update-warning :text("Reload")')]);
    await tab.settle();
    assert.deepEqual([await versionOf(tab), await tab.moves()], ["third", ["e5", "f6", "e4"]]);
    await expectHint(tab);
    assert.ok(await tab.page.isHidden("#network-warning"));
    forgiveLostRequests(tab);
  },
  KEPT,
);

siteTest(
  "an address that no longer has the site is given up",
  async (tab, site) => {
    await untilKept(tab);
    site.alter = (name) => (name === "index.html" ? "<link rel=icon href=data:,><p>Something else</p>" : null);
    await tab.reload();
    await eventually(() => tab.page.evaluate(async () => !(await navigator.serviceWorker.getRegistration())));
    await tab.page.goto("about:blank");
    await tab.page.goto(site.url);
    await tab.expectText("p", "Something else");
    forgiveLostRequests(tab);
  },
  KEPT,
);

siteTest(
  "a browser without SIMD, or a download that is cut short, gets the cause, and no game is touched",
  async (tab, site, context) => {
    await tab.load("startpos moves e5 f6");
    const storageState = await tab.context.storageState();
    // A browser lists what it stores in any order.
    const items = ({ origins }) => new Set(origins.flatMap(({ localStorage }) => localStorage));
    // V8 then has no SIMD, as on an old processor.
    const old = await startBrowser(["--js-flags=--no-enable-sse4-1"]);
    context.after(() => old.close());
    for (const [browser, cause] of [
      [old, "needs WebAssembly with SIMD"],
      [tab.context.browser(), "could not be downloaded whole"],
    ]) {
      const page = await browser.newPage({ storageState });
      await page.goto(site.url);
      await page.locator("#message", { hasText: cause }).waitFor();
      assert.deepEqual(items(await page.context().storageState()), items(storageState));
      await page.close();
      site.alter = (name, bytes) => (name.includes(".wasm") ? bytes.subarray(0, -9) : bytes);
    }
  },
);

for (const [how, alter] of Object.entries({ "in its worker": undefined, "in a new worker": withoutJspi })) {
  siteTest(
    `a search gives way to the next, ${how}`,
    async (tab) => {
      // Each would otherwise outlast the test's patience.
      await tab.load("4b/1b4/6b/8/9/8/7/6/wwww1 b 11 12 moves e9");
      await tab.load("startpos");
      await tab.keys("a");
      await tab.expectText("#progress", "depth");
      await tab.press("#undo");
      await tab.expectText("#score", "#1");
    },
    { alter },
  );
}

siteTest("under a limit on nodes, WebAssembly plays every game just as the native engine does", async (tab) => {
  const limit = 2000;
  for (const { name } of await tab.ask("gallery")) {
    const ours = await tab.selfPlay(name, 10, { nodes: limit });
    const moves = ours.map(({ move }) => move);
    const input = moves.map(
      (_, ply) => `position startpos moves ${moves.slice(0, ply).join(" ")}\ngo nodes ${limit}\n`,
    );
    const output = execFileSync(join(PROGRAMS, "quintile"), ["--game", name], { input: input.join("") });
    const theirs = [...String(output).matchAll(/score (\w+) (\S+).* nodes (\d+).*\nbestmove (\S+)/g)];
    assert.ok(ours.length > 2);
    assert.deepEqual(
      ours.map(({ score, nodes, move }) => [score, nodes, move]),
      theirs.map(([, kind, value, nodes, move]) => [{ [kind]: Number(value) }, Number(nodes), move]),
      name,
    );
  }
});

siteTest("a game with an outside engine pauses, and offers ours", async (tab) => {
  const recent = { format: 2, time: 1, used: 0, seats: { white: null, black: { engine: "Bee", skill: null } } };
  await tab.load(`[QuintileRecent ${JSON.stringify(JSON.stringify(recent))}] 1. e5 *`);
  await tab.expectText("#message", "only the engine Quintile, and not 'Bee'");
  await tab.press('#offers :text("Change the players")');
  await tab.press("#setup-start");
  await expectMoves(tab, 2);
});
