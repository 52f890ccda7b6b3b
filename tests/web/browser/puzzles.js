// Trying the puzzles of a file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataFile } from "./harness.js";
import { tabTest, textFile } from "./suite.js";

const STORED = readFileSync(dataFile("puzzles-1.jsonl"), "utf8");
const PUZZLES = STORED.trim().split("\n").map(JSON.parse);
/** Only e3 makes a four that is open at both ends, and then either end wins. */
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
