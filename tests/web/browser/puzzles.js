// Trying the puzzles of a file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataFile } from "./harness.js";
import { eventually, forgiveLostRequests, intercept, tabTest, textFile } from "./suite.js";

const STORED = readFileSync(dataFile("puzzles-1.jsonl"), "utf8");
const PUZZLES = STORED.trim().split("\n").map(JSON.parse);
/** Both e3 and e7 make a four that is open at both ends. The solver finds e7. */
const OPEN_FOUR = { format: 1, game: "hexquint", fen: "4b/b5/7/3w4/4w4/4w3/7/6/b4 w 12 12", line: ["e3", "e2", "e7"] };

tabTest("a wrong move can be tried again, and a right one is answered until the puzzle is solved", async (tab) => {
  await tab.openFile(textFile("puzzles.jsonl", JSON.stringify(OPEN_FOUR)));
  await tab.expectText("#puzzle-task", "White wins in 2 moves");
  assert.deepEqual(await tab.moves(), [], "the solution is hidden");
  await tab.click("a2");
  await tab.expectText("#puzzle-news", "does not win in time");
  await tab.press("#puzzle-retry");
  assert.deepEqual(await tab.moves(), []);
  await tab.click("e3");
  await tab.expectText("#puzzle-news", "Right");
  await tab.reload();
  await tab.expectText("#puzzle-news", "Right");
  const [, defence] = await tab.moves();
  await tab.click(defence === "e7" ? "e2" : "e7");
  await tab.expectText("#puzzle-news", "Solved");
  await tab.expectText("#status", "White wins");
});

tabTest("each stored puzzle takes its first move and shows its solution, whatever its game", async (tab) => {
  await tab.openFile(textFile("puzzles.jsonl", STORED));
  for (const [index, { fen, line }] of PUZZLES.entries()) {
    if (index > 0) await tab.press("#puzzle-next");
    assert.equal(await tab.fen(), fen);
    await tab.type(line[0]);
    await tab.expectText("#puzzle-news", "Right");
    await tab.press("#puzzle-solution");
    await tab.expectText("#puzzle-news", "in the move list");
    assert.equal((await tab.moves()).length, line.length);
  }
  assert.equal(await tab.count("#puzzle-next:visible"), 0);
  await tab.load("startpos");
  assert.equal(await tab.count("#puzzle:visible"), 0);
});

const openFour = (tab) => tab.openFile(textFile("puzzles.jsonl", JSON.stringify(OPEN_FOUR)));
const expectNews = (tab, text) => tab.expectText("#puzzle-news", text);

tabTest("the verdict is on the move on the board, however that came there", async (tab) => {
  await openFour(tab);
  await tab.click("a2");
  await expectNews(tab, "That does not win in time");
  await tab.keys("ArrowLeft");
  await expectNews(tab, "Find the first move");
  await tab.click("e3");
  await expectNews(tab, "Right. Go on.");
  const attempt = await tab.moves();
  assert.deepEqual([attempt.length, await tab.sideLines()], [2, ["> a2"]]);

  await tab.keys("Home");
  await tab.click("a3");
  await expectNews(tab, "That does not win in time");
  await tab.click("i8");
  await expectNews(tab, "1. a3 does not win in time");
  await tab.press("#puzzle-retry");
  await tab.click("e3");
  await expectNews(tab, "Right. Go on.");
  await tab.click("a2");
  await expectNews(tab, "That does not win in time");
  await tab.press("#puzzle-retry");
  await expectNews(tab, "Right. Go on.");
  assert.deepEqual(await tab.moves(), attempt);

  await tab.press("#take-back");
  await expectNews(tab, "Find the first move");
  assert.deepEqual(await tab.moves(), []);
  await tab.click("e3");
  await expectNews(tab, "Right. Go on.");
  assert.deepEqual(await tab.moves(), attempt);
});

tabTest("a quick second move does not take the defender's turn", async (tab) => {
  const held = [];
  await intercept(tab, "puzzle", () => new Promise((go) => held.push(go)));
  await openFour(tab);
  await tab.click("e3", "a2");
  await expectNews(tab, "Checking");
  assert.deepEqual(await tab.moves(), ["e3"]);
  await eventually(() => held.length === 1);
  held[0]();
  await expectNews(tab, "Right. Go on.");
  const [, defence, ...rest] = await tab.moves();
  assert.deepEqual([defence === "a2", rest], [false, []]);
});

tabTest(
  "a check that fails says so and can be tried again, and one that is lost is asked again",
  async (tab) => {
    const failures = [(route) => route.fulfill({ json: { error: "too deep" } }), (route) => route.abort()];
    await tab.page.route("**/api/puzzle", (route) => failures.shift()?.(route) ?? route.continue());
    await openFour(tab);
    await tab.click("e3");
    await expectNews(tab, "could not be checked: too deep");
    await tab.press("#puzzle-retry");
    await expectNews(tab, "Right. Go on.");
    assert.equal(failures.length, 0);
    forgiveLostRequests(tab);
  },
  { args: [] },
);

tabTest("a solution that was shown does not count as solved, even on a move with a comment", async (tab) => {
  await tab.load(`[Puzzle "3"] [FEN "${OPEN_FOUR.fen}"] 1. e7 {mine} *`);
  await expectNews(tab, "Right. Go on.");
  await tab.press("#puzzle-solution");
  await tab.keys("End");
  await expectNews(tab, "in the move list");
  await tab.expectText("p.comment", "mine");
});
