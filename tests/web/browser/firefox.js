// A short run in Firefox, through each part of the page that leans on the browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, dataFile, startFirefox, startServer } from "./harness.js";

test("the board works in Firefox", async (context) => {
  const server = await startServer();
  context.after(() => server.stop());
  const browser = await startFirefox();
  context.after(() => browser.close());
  const tab = await Tab.open(browser, server.url);

  await tab.newGame({ mode: "engine", side: "white", level: 0, clock: { minutes: 5, increment: 0 } });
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
  assert.match(await tab.pgn(), /\[%eval .*\(1\. a1 a2 \{mine\}\)/);
  assert.equal(String((await tab.download("#save-png")).buffer.subarray(1, 4)), "PNG");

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
  assert.deepEqual(tab.errors, []);
});
