// FENs, PGN, files of games, and the game that the browser stores.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataFile } from "./harness.js";
import { RECORDS, RECORDS_FILE, tabTest } from "./suite.js";

const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const storing = (text) => (page) => page.addInitScript((text) => localStorage.setItem("quintile", text), text);
const SAVED = readFileSync(dataFile("web/saved-1.json"), "utf8");

tabTest(
  "a FEN is copied and pasted, and a bad FEN or file keeps the game",
  async (tab) => {
    await tab.load("startpos moves a1 i9");
    await tab.page.click("#copy");
    await tab.expectText("#copy", "Copied");
    await tab.load("5/6/7 w 15 15");
    await tab.expectText("#message", "Bad position");
    await tab.openFile(textFile("picture.png", "\x89PNG\0\0\0"));
    await tab.expectText("#message", "picture.png, line 1");
    await tab.openFile(textFile("empty.pgn", ""));
    await tab.expectText("#message", "holds no game");
    assert.deepEqual(await tab.moves(), ["a1", "i9"]);
    await tab.afterAnswer(() => tab.page.keyboard.press("ControlOrMeta+v"));
    assert.deepEqual([await tab.fen(), await tab.moves()], ["4b/6/7/8/9/8/7/6/w4 w 14 14", []]);
  },
  { permissions: ["clipboard-write"] },
);

tabTest("the games of a match are stepped through, and one is saved and opened as PGN", async (tab) => {
  await tab.openFile(RECORDS_FILE);
  await tab.expectText("#game-total", "of 4");
  await tab.expectText("#graph-caption", "from the file");
  await tab.press("#next-game");
  assert.deepEqual(await tab.moves(), RECORDS[1].moves);
  await tab.expectText("#title", "Hex Nut");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#save")]);
  await tab.keys("]");
  assert.deepEqual(await tab.moves(), RECORDS[2].moves);
  await tab.openFile(await download.path());
  assert.deepEqual(await tab.moves(), RECORDS[1].moves);
  await tab.expectText("#white-player", RECORDS[1].white);
});

tabTest("any game of a long file can be reached, and a bad one is named by its line", async (tab) => {
  await tab.openFile(textFile("book.txt", "startpos moves a1\n".repeat(249) + "startpos moves e5\nrubbish\n"));
  await tab.page.fill("#game-number", "250");
  await tab.keys("Enter");
  await tab.expectText("#moves", "e5");
  await tab.press("#next-game");
  await tab.expectText("#message", "book.txt, line 251");
});

tabTest("names and comments from a file stay text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  const pgn = `[White "${markup}"]\n[Variant "quad"]\n\n1. a1 {${markup}} 1-0\n\n`;
  await tab.openFile(textFile(markup, pgn + pgn));
  for (const place of ["#white-player", "#result", "#file-name", "#file-games"]) await tab.expectText(place, markup);
  assert.equal(await tab.count("main img"), 0);
});

tabTest("a reload keeps the game and the place in it, and each tab keeps its own", async (tab) => {
  await tab.load("startpos moves e5 f6 e4");
  await tab.keys("ArrowLeft");
  const other = await tab.context.newPage();
  await other.goto(tab.page.url());
  await other.locator("#moves [data-ply='3']").waitFor();
  await other.click("#take-back");
  await other.locator("#moves [data-ply='3']").waitFor({ state: "detached" });
  await tab.page.reload();
  await tab.settle();
  assert.deepEqual(await tab.moves(), ["e5", "f6", "e4"]);
  assert.equal(await tab.page.textContent("[aria-current]"), "f6");
});

tabTest(
  "a game stored in format 1 opens",
  async (tab) => {
    assert.deepEqual(await tab.moves(), ["e5", "f6?", "a1"]);
    await tab.expectText("#black-player", "level 12");
    await tab.expectText("#pause", "Resume");
    await tab.press("#main-line");
    assert.deepEqual(await tab.moves(), ["e5", "f6", "e4", "e6"]);
    await tab.expectText("#result", "White wins: time");
  },
  { prepare: storing(SAVED) },
);

tabTest(
  "a game stored by a newer release is set aside, not lost",
  async (tab) => {
    await tab.expectText("#message", "a newer release");
    assert.equal(await tab.page.evaluate(() => localStorage.getItem("quintile-unread")), '{"format":2}');
  },
  { prepare: storing('{"format":2}') },
);
