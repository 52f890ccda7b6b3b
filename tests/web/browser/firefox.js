// A short run in Firefox, through each part of the page that leans on the browser. With QUINTILE_SITE, it tries that
// static site.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { SITE, Tab, dataFile, eventually, startFirefox, startHost } from "./harness.js";

test("the board works in Firefox", async (context) => {
  const server = await startHost();
  context.after(() => server.stop());
  const folder = mkdtempSync(join(tmpdir(), "quintile-web-"));
  const browser = await startFirefox(folder);
  context.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  // Firefox saves a download, but does not tell its driver.
  const isSaved = (pattern) => readdirSync(folder).some((name) => pattern.test(readFileSync(join(folder, name))));
  const tab = await Tab.open(browser, server.url, { staysInGallery: true });

  await tab.press("[data-game=hexquint] .puzzles");
  await tab.press("#puzzle-solution");
  await tab.expectText("#puzzle-news", "in the move list");
  await tab.keys("Home", "a");
  await tab.expectText("#score", "#");
  await tab.keys("a");

  await tab.newGame({ mode: "engine", side: "white", level: 0, clock: {} });
  await tab.click("e5");
  await tab.page.locator("#moves .black").waitFor();
  await tab.expectText("#white-clock", /^4:/);
  await tab.keys("Home");
  await tab.click("a1", "a2");
  await tab.keys("c");
  await tab.page.keyboard.type("mine");
  await tab.keys("Enter", "Delete", "u", "r");
  await tab.expectText("#review", "Review again");
  await tab.reload();
  assert.ok((await tab.sideLines()).includes("> a1 a2"));
  await tab.press("#save");
  await eventually(() => isSaved(/\[%eval [^]*\(1\. a1\sa2\s\{mine\}\)/));
  await tab.press("#save-png");
  await eventually(() => isSaved(/^.PNG/));

  await tab.newGame({ game: "hive" });
  await tab.drag(await tab.middleOf("#white-player [data-word=spider]"), await tab.locate("centre"));
  assert.deepEqual(await tab.moves(), ["wS1"]);

  const other = await tab.sibling();
  await other.newGame({ game: "trax" });
  await other.click("@0");
  await other.press("#choices button >> nth=0");
  await other.page.close();
  await tab.reopen("Trax");
  assert.deepEqual(await tab.moves(), ["@0+"]);

  await tab.openFile(dataFile("web/games.jsonl"));
  await tab.press("#file-games option >> nth=1");
  await tab.keys("End");
  await tab.expectText("#status", "a chain of eight tiles");
  await tab.press("#share");
  const link = await tab.page.inputValue("#link");
  assert.deepEqual(tab.errors, []);

  if (SITE) {
    await eventually(() => tab.page.evaluate(() => !!navigator.serviceWorker.controller));
    await server.stop();
  }
  const linked = await tab.sibling(link);
  await linked.expectText("#status", "a chain of eight tiles");
  await linked.reopen("level 0");
  await linked.press("#hint");
  await linked.expectText("#hint-text", "Hint:");
  assert.ok(await linked.page.isHidden("#network-warning"));
});
