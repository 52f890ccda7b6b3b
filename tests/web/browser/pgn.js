// PGN's round trip: out of the board and into it, and through `quintile analyze`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { PROGRAMS } from "./harness.js";
import { SAMPLES, tabTest, textFile } from "./suite.js";

/** All that the page shows of a game's annotations, whichever move is on the board. */
const annotations = (tab) =>
  tab.page.$$eval("#moves, #result, #scores, #tally, #tags", (parts) =>
    parts.map((part) => part.innerHTML.replace(/ (id|aria-current)="[^"]*"|<small class="now".*?<\/small>/g, "")),
  );

for (const { game, line, others, replies } of SAMPLES) {
  tabTest(`${game}: a game with side lines, comments, marks and a review is saved and opened again`, async (tab) => {
    await tab.newGame({ game });
    await tab.type(...line.slice(0, 2));
    await tab.keys("c");
    await tab.page.keyboard.insertText("bad {really} ; 1-0");
    await tab.press('[data-mark="??"]');
    await tab.keys("ArrowLeft");
    await tab.type(others[0], replies[0]);
    await tab.press('[data-mark="$16"]');
    await tab.press("#details summary");
    await tab.page.fill("#white-name", 'Ann "A" é');
    await tab.press("#review");
    await tab.expectText("#review", "Review again");
    const shown = await annotations(tab);
    const file = await tab.download("#save");

    await tab.newGame({ game: "quad" });
    await tab.openFile(file);
    assert.deepEqual(await annotations(tab), shown);
    assert.equal((await tab.moves())[1], `${line[1]}??`);
    assert.equal(await tab.page.textContent("p.comment"), "bad {really} ; 1-0");
    assert.ok((await tab.sideLines()).includes(`> ${others[0]} ${replies[0]} ±`));
    assert.ok(await tab.page.isVisible("#graph .badge.blunder"));
    await tab.expectText("#white-player", 'Ann "A" é');
    assert.deepEqual(String((await tab.download("#save")).buffer), String(file.buffer));
  });
}

tabTest("a match's game keeps its tags and scores, also when it is saved from a side line", async (tab) => {
  const tags = '[Event "Cup"] [Site "?"] [Date "2026.01.02"] [Round "7"] [White "a"] [Black "b"] [Result "0-1"]';
  const more = '[Variant "hexquint"] [PlyCount "2"] [GameId "14"] [Termination "time forfeit"]';
  const moves = "1. e5 {book} 1... f6 {+0.35/7 0.012s}";
  await tab.openFile(textFile("match.pgn", `${tags} ${more} ${moves} 0-1`));
  await tab.expectText("#result", "Black wins: White ran out of time");
  await tab.keys("End");
  await tab.click("a1");
  await tab.keys("Home", "ArrowRight");
  await tab.click("d4");
  assert.equal(await tab.pgn(), `${tags} ${more} ${moves} (1... d4) (1... f6 2. a1) 0-1`);
});

tabTest("the board shows the review that quintile analyze writes, and saves it unchanged", async (tab) => {
  // White misses a win, and so loses.
  const input = "1. a1 i9 2. b2 h9 3. c3 g9 4. d4 f9 5. a2 e9";
  const pgn = String(
    execFileSync(join(PROGRAMS, "quintile"), ["analyze", "--format", "pgn", "--depth", "3"], { input }),
  );
  const words = (text) => text.slice(text.indexOf("{[%eval")).split(/\s+/);
  await tab.openFile(textFile("reviewed.pgn", pgn));
  const counts = await tab.page.locator("#tally button").allTextContents();
  const marked = counts.reduce((sum, text) => sum + Number(text.match(/\d+/)), 0);
  assert.ok(marked > 0);
  assert.equal(marked, pgn.match(/\[%best/g).length);
  await tab.press("#tally button:enabled >> nth=0");
  await tab.expectText("#prompt", "was best");
  await tab.expectText("#review", "Review again");
  assert.deepEqual(words(await tab.pgn()), words(pgn.trim()));
});

tabTest("a side line that breaks the rules is kept as a comment, and the page says so", async (tab) => {
  await tab.load("1. e5 (1. z9 a1) 1... f6 *");
  await tab.expectText("#message", /kept as a comment.*z9/);
  await tab.expectText("p.comment", "(z9 a1)");
});
