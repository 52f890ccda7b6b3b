// What each release has left in the browser's storage still opens, and what cannot be read is left alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataFile } from "./harness.js";
import { tabTest, textFile } from "./suite.js";

const FORMAT_1 = readFileSync(dataFile("web/saved-1.json"), "utf8");
const FORMAT_2 = JSON.parse(readFileSync(dataFile("web/saved-2.json"), "utf8"));
const USED_2 = JSON.parse(readFileSync(dataFile("web/used-2.json"), "utf8"));
const SAVED_ALL_2 = readFileSync(dataFile("web/saved-all-2.pgn"), "utf8");

/** Fills the storage before the page first starts. */
function storing(shared, own = {}) {
  const fill = ([shared, own]) => {
    if (localStorage.length > 0) return;
    Object.assign(localStorage, shared);
    Object.assign(sessionStorage, own);
  };
  return { prepare: (page) => page.addInitScript(fill, [shared, own]) };
}

const stored = (tab, key) => tab.page.evaluate((key) => localStorage.getItem(key), key);

tabTest(
  "the game of format 1 is migrated, with its side line, review, scores, players and place",
  async (tab) => {
    await tab.reload();
    assert.deepEqual([await tab.moves(), await tab.current()], [["e5", "f6?", "e4", "e6"], "a1"]);
    const pgn = await tab.pgn();
    assert.match(pgn, /\[White "first"\] \[Black "second"\] \[Result "1-0"\]/);
    assert.equal(
      pgn.slice(pgn.indexOf("1. e5")),
      "1. e5 {[%eval 0.00]} 1... f6? {[%eval 4.39] [%best e6]} 2. e4 {+0.40 0.000s} (2. a1) " +
        "2... e6 {-M8 0.000s} {White wins: time} 1-0",
    );
    await tab.press("#new-game");
    await tab.expectText(".seat", "Level 12");
    await tab.keys("Escape");
    assert.deepEqual([(await tab.recent()).length, await stored(tab, "quintile")], [1, null]);
  },
  storing({ quintile: FORMAT_1 }, { quintile: FORMAT_1 }),
);

tabTest(
  "in format 1 a tab's own game and the shared one may differ, and both are migrated",
  async (tab) => {
    assert.deepEqual(await tab.moves(), ["e5", "f6?", "a1"]);
    await tab.expectText("#status", "Paused");
    await tab.reopen("4 moves");
  },
  storing({ quintile: FORMAT_1 }, { quintile: JSON.stringify({ ...JSON.parse(FORMAT_1), mainLine: null }) }),
);

tabTest(
  "the games of format 2 open",
  async (tab) => {
    assert.deepEqual(await tab.moves(), ["wS1", "bS1 wS1-!? ±", "wQ -wS1"]);
    assert.deepEqual([await tab.sideLines(), await tab.current()], [["> bG1 wS1/"], "bG1 wS1/"]);
    await tab.expectText("p.comment", "A comment");
    await tab.expectText("#status", "Paused");
    await tab.expectText("#black-player", "Some engine, level 3");
    await tab.expectText("#white-clock", "4:58");
    await tab.expectText("#black-clock", "4:49");
    await tab.reopen("Black wins: White ran out of time");
    assert.match(await tab.pgn(), /1\. e5 \{\+0\.35\/7 0\.012s\} 1\.\.\. f6\?\? \{\[%eval #2\] \[%best e6\]\} 0-1$/);
  },
  storing(
    Object.fromEntries(
      Object.entries({ ...FORMAT_2, "quintile-used-first": USED_2 }).map(([key, value]) => [
        key,
        JSON.stringify(value),
      ]),
    ),
  ),
);

const [, SAMPLE] = Object.entries(FORMAT_2).find(([key]) => key.includes("game"));
const UNREADABLE = {
  "quintile-game-newer": '{"format":3}',
  "quintile-game-cut": JSON.stringify(SAMPLE).slice(0, 200),
  "quintile-game-loose": JSON.stringify({ ...SAMPLE, nodes: SAMPLE.nodes.filter(({ id }) => id !== 1) }),
};

tabTest(
  "games that are damaged, or of a newer release, are named and left as they are",
  async (tab) => {
    await tab.expectText("#message", "it is damaged");
    await tab.click("e5");
    const games = (await tab.recent()).join();
    assert.deepEqual([games.match(/newer release/g).length, games.match(/damaged/g).length], [1, 2]);
    for (const [key, text] of Object.entries(UNREADABLE)) assert.equal(await stored(tab, key), text);
    assert.equal(await stored(tab, "quintile-unread"), '{"format":1}');
  },
  storing({ ...UNREADABLE, quintile: '{"format":1}' }),
);

tabTest(
  "Save all saves the games that can be saved, and counts the others",
  async (tab) => {
    await tab.load("startpos moves e5");
    await tab.keys("g");
    const saved = String((await tab.download("#recent-save")).buffer);
    assert.deepEqual(saved.match(/\[Variant .*/g), ['[Variant "hexquint"]']);
    await tab.expectText("#recent-error", "4 games could not be saved");
  },
  storing({ ...UNREADABLE, "quintile-game-unknown": JSON.stringify({ ...SAMPLE, variant: "unknown" }) }),
);

tabTest("a long file from Save all opens whole, or says how much of it fits", async (tab) => {
  await tab.openFile(textFile("games.pgn", SAVED_ALL_2.repeat(34)));
  await tab.expectText("#file-range", "102 games went to Recent");
  await tab.expectText("#status", "Paused · White to move");
  await tab.expectText("#white-clock", "4:58");
  await tab.expectText("#black-player", "level 3");
  await tab.reload();
  assert.equal((await tab.recent()).length, 102);

  await tab.page.evaluate(() => {
    const store = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
      if (text.includes("too much")) throw new DOMException("Full", "QuotaExceededError");
      store.call(this, key, text);
    };
  });
  await tab.openFile(textFile("more.pgn", SAVED_ALL_2.replace("good", "too much")));
  await tab.expectText("#message", "Recent has only 2 of the 3 games of more.pgn. The browser has no room");
  await tab.press("#dismiss");
  assert.equal((await tab.recent()).length, 102);
});
