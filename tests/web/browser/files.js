// FENs, files of games, and pictures.

import assert from "node:assert/strict";
import { RECORDS, RECORDS_FILE, SAMPLES, tabTest, textFile } from "./suite.js";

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
    await tab.keys("ControlOrMeta+v");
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
  const saved = await tab.download("#save");
  assert.match(
    String(saved.buffer),
    /\[Round "2"\][^]*\{book\}[^]*\{\+0\.40\/6 0\.009s\}[^]*\{White wins: chain\}\s1-0/,
  );
  assert.equal(await tab.count("p.comment"), 0, "the referee's own words for the ending are not shown");
  await tab.keys("]");
  assert.deepEqual(await tab.moves(), RECORDS[2].moves);
  await tab.openFile(saved);
  assert.deepEqual(await tab.moves(), RECORDS[1].moves);
  await tab.expectText("#white-player", RECORDS[1].white);
});

tabTest("any game of a long file can be reached, and a bad one is named by its line", async (tab) => {
  await tab.openFile(textFile("book.txt", "startpos moves a1\n".repeat(249) + "startpos moves e5\nrubbish\n"));
  await tab.expectText("#file-range", "Games 1 to 100 of 251");
  await tab.page.selectOption("#file-games", { label: "Games 101 to 200…" });
  await tab.expectText("#file-range", "Games 101 to 200 of 251");
  await tab.page.fill("#game-number", "250");
  await tab.keys("Enter");
  await tab.expectText("#moves", "e5");
  await tab.press("#next-game");
  await tab.expectText("#message", "book.txt, line 251");
});

tabTest("after a game is picked from the list, the keys step through it", async (tab) => {
  await tab.openFile(RECORDS_FILE);
  await tab.press("#file-games option >> nth=1");
  await tab.keys("ArrowRight", "ArrowRight");
  assert.equal(await tab.current(), RECORDS[1].moves[1]);
  await tab.keys("End");
  assert.equal(await tab.page.textContent("#status"), "White wins: a chain of eight tiles");
  await tab.keys("ArrowDown");
  await tab.expectText("#title", "Babylon");
});

tabTest(
  "of a file's games, those that were changed stay in the recent games, and open as they were left",
  async (tab) => {
    await tab.openFile(RECORDS_FILE);
    await tab.type("a1");
    await tab.keys("]", "]", "]", "[");
    assert.deepEqual(
      (await tab.recent()).map((text) => text.match(/Babylon|HexQuint/)?.[0]),
      ["Babylon", "HexQuint"],
    );
    await tab.keys("[", "[");
    assert.deepEqual(await tab.sideLines(), ["> a1"]);
  },
);

tabTest("a FEN of another game brings an offer to open it as that", async (tab) => {
  for (const [fen, titles] of [
    ["bQbA1/wQwS1 w Base -", ["Hive"]],
    ["startpos moves @0+ B1/", ["Trax"]],
    ["8/8/8/8/8/8/8/w7 b 14 15", ["Quint", "Quad"]],
  ]) {
    await tab.load(fen);
    assert.deepEqual(
      await tab.page.locator("#offers button").allTextContents(),
      titles.map((title) => `Open as ${title}`),
    );
    await tab.press("#offers button >> nth=-1");
    await tab.expectText("#title", titles.at(-1));
    assert.ok(!(await tab.page.isVisible("#message")));
  }
});

tabTest("names, tags and comments from a file stay text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  const tags = `[White "${markup}"]\n[Site "${markup}"]\n[Variant "quad"]`;
  const pgn = `${tags}\n\n1. a1?? {[%best ${markup}] ${markup}} ({${markup}} 1. b1 {${markup}}) 1-0\n\n`;
  await tab.openFile(textFile(markup, pgn + pgn));
  await tab.keys("End", "g");
  const places = ["#white-player", "p.comment", ".line", "#prompt", "#tags", "#file-name", "#file-games", "#recent"];
  for (const place of places) assert.ok((await tab.page.textContent(place)).includes(markup), place);
  assert.equal(await tab.count("img[onerror], img[src=x]"), 0);
});

tabTest("the position on the board is saved as SVG and as PNG", async (tab) => {
  for (const { game, line } of SAMPLES) {
    await tab.load(`[Variant "${game}"] ${line.join(" ")} *`);
    await tab.keys("ArrowLeft");
    const [svg, png] = [await tab.download("#save-svg"), await tab.download("#save-png")];
    assert.deepEqual([svg.name, png.name], [`${game}-after-3.svg`, `${game}-after-3.png`]);
    assert.ok(String(svg.buffer).includes(`>White plays ${line[2]}<`));
    const width = Number(String(svg.buffer).match(/^<svg[^>]* width="(\d+)"/)[1]);
    assert.deepEqual([String(png.buffer.subarray(1, 4)), png.buffer.readUInt32BE(16)], ["PNG", 2 * width]);
  }
});

tabTest("a file with headings and no game gets a message, and the game stays", async (tab) => {
  await tab.load("startpos moves a1 i9");
  for (const [name, text] of Object.entries({ one: "[section one]\n", two: "[a]\n\n[b]\n", star: "*\n" })) {
    await tab.openFile(textFile(`${name}.ini`, text));
    await tab.expectText("#message", `${name}.ini`);
    assert.deepEqual(await tab.moves(), ["a1", "i9"]);
  }
});

tabTest("the number and Next follow a game of the file that comes back by another way", async (tab) => {
  await tab.openFile(RECORDS_FILE);
  await tab.type("a1");
  await tab.keys("]", "]", "]");
  await tab.reopen("HexQuint");
  assert.equal(await tab.page.inputValue("#game-number"), "1");
  await tab.press("#next-game");
  assert.deepEqual(await tab.moves(), RECORDS[1].moves);
});
