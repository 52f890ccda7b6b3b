// No action loses a game: the recent games, undoing, several tabs, and storage that is full or blocked.

import assert from "node:assert/strict";
import { RECORDS_FILE, SAMPLES, eventually, tabTest, textFile } from "./suite.js";

tabTest("whatever replaces a game can be undone, and leaves it in the recent games", async (tab) => {
  await tab.openFile(RECORDS_FILE);
  await tab.newGame({});
  await tab.click("e5", "f6", "e4");
  await tab.keys("ArrowLeft");
  for (const replace of [
    () => tab.keys("]"),
    () => tab.press("#load"),
    () => tab.openFile(textFile("cut.pgn", '[Event "cut short"]\n1. a1')),
    () => tab.openFile(textFile("tags.pgn", '[Event "no moves"]\n[White "a"]\n')),
    () => tab.newGame({ goesOn: true }),
    () => tab.newGame({ game: "hive" }),
  ]) {
    await replace();
    assert.notDeepEqual(await tab.moves(), ["e5", "f6", "e4"]);
    await tab.press("#undo");
    assert.deepEqual([await tab.moves(), await tab.current()], [["e5", "f6", "e4"], "f6"], String(replace));
  }
  await tab.newGame({ goesOn: true });
  await tab.reload();
  await tab.reopen("3 moves");
  assert.deepEqual(await tab.moves(), ["e5", "f6", "e4"]);
});

for (const { game, line, others } of SAMPLES) {
  tabTest(`${game}: what a closed tab played can be reopened, and two tabs never overwrite each other`, async (tab) => {
    await tab.newGame({ game });
    await tab.type(...line.slice(0, 2));
    const other = await tab.sibling();
    await other.type(...line.slice(2));
    await tab.keys("ArrowLeft");
    await other.page.close();
    await tab.type(others[0]);
    await tab.reload();
    assert.deepEqual([await tab.moves(), await tab.current()], [line.slice(0, 2), others[0]]);
    await tab.reopen("4 moves");
    assert.deepEqual(await tab.moves(), line);
    await tab.reopen("2 moves, and 1 in side lines");
    assert.deepEqual(await tab.sideLines(), [`> ${others[0]}`]);
  });
}

tabTest(
  "each tab keeps its own game over a reload, and one that only looked sees what the other played",
  async (tab) => {
    await tab.load("startpos moves e5");
    const other = await tab.sibling();
    await other.click("f6");
    await other.load("startpos moves a1 a2 a3");
    await eventually(async () => (await tab.recent()).length === 2);
    await tab.reopen("2 moves");
    await Promise.all([tab.reload(), other.reload()]);
    assert.deepEqual(
      [await tab.moves(), await other.moves()],
      [
        ["e5", "f6"],
        ["a1", "a2", "a3"],
      ],
    );
  },
);

tabTest(
  "of two versions that were stored at the same moment, the one that was overwritten is stored again",
  async (tab) => {
    await tab.load("startpos moves e5");
    const other = await tab.sibling();
    const [[key, stale]] = await other.page.evaluate(() =>
      Object.entries(localStorage).filter(([key]) => /game/.test(key)),
    );
    await tab.click("f6");
    await eventually(async () => /2 moves/.test(await other.recent()));
    const rival = JSON.stringify({ ...JSON.parse(stale), base: JSON.parse(stale).revision, revision: "rival" });
    await other.page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, rival]);
    await eventually(async () => (await other.recent()).length === 2);
    await other.reopen("2 moves");
  },
);

tabTest("a recent game is saved and deleted, and comes back with Undo", async (tab) => {
  await tab.load("startpos moves e5");
  await tab.load('[Variant "trax"] @0+ B1+ *');
  await tab.keys("g");
  assert.match(String((await tab.download("#recent-games .save >> nth=1")).buffer), /1\. e5 \*/);
  assert.match(String((await tab.download("#recent-save")).buffer), /@0\+ B1\+ \*[^]*1\. e5 \*/);
  await tab.press("#recent-games .delete >> nth=1");
  await tab.press("#recent-games .delete >> nth=0");
  assert.deepEqual([await tab.count("#recent-games li"), await tab.moves()], [0, []]);
  await tab.press("#recent-undo");
  await tab.press("#recent-undo");
  await tab.reload();
  assert.deepEqual([(await tab.recent()).length, await tab.moves()], [2, ["@0+", "B1+"]]);
});

tabTest(
  "when the storage is full the page says so, keeps the games, and stores them once there is room",
  async (tab) => {
    await tab.load(`1. a1 {${"long ".repeat(2000)}} *`);
    await tab.newGame({});
    await tab.page.evaluate(() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler-${size}`, "x".repeat(size));
        } catch {
          // The next is smaller.
        }
      }
    });
    await tab.click("e5", "f6");
    await tab.expectText("#storage-warning", "storage is full, and 1 game is not stored");
    tab.page.once("dialog", (dialog) => dialog.accept());
    await tab.reload();
    assert.deepEqual(await tab.moves(), ["e5", "f6"]);
    await tab.load("startpos moves i9 i8 i7");
    await tab.expectText("#storage-warning", "2 games are not stored");
    await tab.keys("g");
    await tab.press('#recent-games li:has-text("1 move") .delete');
    assert.ok(!(await tab.page.isVisible("#storage-warning")));
    assert.equal((await (await tab.sibling()).recent()).length, 2);
  },
);

function blockStorage() {
  const get = () => {
    throw new DOMException("Access is denied for this document.", "SecurityError");
  };
  for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
}

tabTest(
  "when the storage is blocked the page says so, and keeps its games while it is open",
  async (tab) => {
    await tab.expectText("#storage-warning", "does not let the page store games");
    await tab.load("startpos moves e5 f6");
    await tab.newGame({ game: "trax" });
    await tab.reopen("not stored");
    assert.deepEqual(await tab.moves(), ["e5", "f6"]);
  },
  { prepare: (page) => page.addInitScript(blockStorage) },
);
