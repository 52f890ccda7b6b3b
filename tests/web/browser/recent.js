// No action loses a game: the recent games, undoing, several tabs, and storage that is full or blocked.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { Tab, startServer } from "./harness.js";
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

async function elsewhere(tab, context) {
  const other = await Tab.open(tab.context.browser(), tab.page.url());
  context.after(() => other.context.close());
  return other;
}

tabTest(
  "Save all moves every game to another browser, with its players and clocks, and only once",
  async (tab, _, context) => {
    await tab.load("startpos moves e5 f6");
    await tab.load("startpos moves e5 f6");
    await tab.newGame({ mode: "engine", side: "white", level: 3, clock: { minutes: 600, increment: 1 }, goesOn: true });
    await tab.load('[Variant "trax"] [White "Ann \\"A\\""] @0+ B1+ {good} (B1/) *');
    const rows = async (tab) => (await tab.recent()).map((text) => text.replace(" · on the board", ""));
    const before = await rows(tab);
    await tab.keys("g");
    const file = await tab.download("#recent-save");
    await tab.keys("Escape");

    const other = await elsewhere(tab, context);
    await other.openFile(file);
    await other.expectText("#file-range", "4 games went to Recent");
    await other.keys("]", "]", "]");
    await other.reload();
    assert.deepEqual([before.length, await rows(other)], [4, before]);
    for (const browser of [tab, other]) {
      await browser.openFile(file);
      assert.deepEqual(await rows(browser), before);
    }
    await other.reopen("level 3");
    await other.press("#pause");
    await other.expectText("#black-player", "level 3");
    assert.deepEqual([await other.count("#white-clock.running"), other.errors], [1, []]);
  },
);

tabTest("all games of any short file can be kept, and their rows differ", async (tab) => {
  const game = (round, moves) => `[Event "Cup"] [Round "${round}"] [White "a"] [Black "b"] ${moves} 1-0\n\n`;
  const others = ['[Variant "hexquint-22"]', ""].map((tag) => `${tag} [Event "?"] e5 f6 *\n\n`).join("");
  await tab.openFile(textFile("cup.pgn", game(1, "e5 f6") + game(2, "e5 f6") + game(2, "e5 a1") + others));
  await tab.press("#keep-all");
  await tab.keys("]", "]");
  await tab.reload();
  const rows = (await tab.recent()).map((text) => text.slice(0, text.lastIndexOf("\n")));
  assert.deepEqual([rows.length, new Set(rows).size], [5, 5]);
});

tabTest("a version that another tab rewrote outlasts a reload, and both can be kept", async (tab) => {
  await tab.load("startpos moves e5 f6 e4");
  const other = await tab.sibling();
  await other.keys("ArrowLeft", "Delete");
  await tab.expectText("#version-warning", "Another tab has changed this game");
  await tab.reload();
  await tab.expectText("#version-warning", "Another tab has changed this game");
  assert.deepEqual(await tab.moves(), ["e5", "f6", "e4"]);
  await tab.press('#version-warning :text("Show that version")');
  assert.deepEqual([await tab.moves(), await tab.page.isVisible("#version-warning")], [["e5"], false]);
  await tab.press("#undo");
  await tab.press('#version-warning :text("Keep both")');
  await eventually(async () => (await other.recent()).length === 2);
  await other.reopen("3 moves");
});

tabTest("a game that another tab deleted comes back only on request", async (tab) => {
  await tab.load("startpos moves e5 f6");
  const other = await tab.sibling();
  await other.keys("g");
  await other.press("#recent-games .delete");
  await tab.expectText("#version-warning", "deleted");
  await other.press("#recent-undo");
  await tab.page.locator("#version-warning").waitFor({ state: "hidden" });
  await other.press("#recent-games .delete");
  await tab.expectText("#version-warning", "deleted");
  await tab.keys("ArrowLeft", "End");
  assert.deepEqual(await tab.recent(), []);
  await tab.reload();
  assert.deepEqual([await tab.moves(), await tab.recent()], [[], []]);
  await tab.press('#offers :text("Bring it back")');
  assert.deepEqual([await tab.moves(), (await tab.recent()).length], [["e5", "f6"], 1]);
});

tabTest(
  "when the usual port is taken, the page says where its games are",
  async (tab, _, context) => {
    // If another program has the port, that serves as well.
    const blocker = createServer().listen(7455, "127.0.0.1");
    await once(blocker, "listening").catch(() => {});
    context.after(() => blocker.close());
    const server = await startServer([], undefined, []);
    context.after(() => server.stop());
    assert.ok(!(await tab.page.isVisible("#port-warning")));
    const moved = await tab.sibling(server.url);
    await moved.expectText("#port-warning", new RegExp(`http://127.0.0.1:7455/.*--port ${new URL(server.url).port}`));
    await moved.press("#gallery-close");
    await moved.press("#port-warning button");
    assert.ok(!(await moved.page.isVisible("#port-warning")));
  },
  { args: [] },
);
