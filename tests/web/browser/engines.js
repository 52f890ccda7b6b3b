// Playing an engine, watching two, analysis, hints and reviews, and what happens when things die.

import assert from "node:assert/strict";
import { eventually, mockEngine, tabTest } from "./suite.js";

/** White has four in a row, open at e1 alone. */
const FOUR = "4b/1b4/6b/8/9/8/7/6/wwww1 b 11 12";

tabTest("the engine plays its side, and a take-back undoes its reply too", async (tab) => {
  await tab.newGame({ game: "quad", mode: "engine", side: "black", level: 3, time: 50 });
  await tab.expectText("#white-player", "level 3");
  await tab.expectText("#status", "Black to move");
  await tab.press("#cells [aria-disabled=false] >> nth=0");
  await eventually(async () => (await tab.moves()).length === 3);
  await tab.press("#take-back");
  assert.equal((await tab.moves()).length, 1);
  await tab.press("#take-back");
  await tab.expectText("#status", "Paused · White to move");
  await tab.press("#pause");
  await tab.expectText("#status", /^Black to move/);
});

tabTest("two engines play a game to its end, with a pause", async (tab) => {
  await tab.newGame({ game: "hexnut", mode: "watch", level: 20, time: 30_000 });
  await tab.press("#pause");
  await tab.expectText("#prompt", "Drop a tile");
  await tab.newGame({ game: "babylon", mode: "watch", level: 20, time: 200 });
  await tab.expectText("#status", "Black wins");
});

tabTest("a hint and the analysis find the win, and a line plays it", async (tab) => {
  await tab.load(`${FOUR} moves e9`);
  await tab.press("#hint");
  await tab.expectText("#hint-text", "Hint: put a white counter on e1");
  assert.equal(await tab.count(".advice.best .place"), 1);
  await tab.keys("ArrowLeft", "a");
  await eventually(async () => (await tab.count("#lines [aria-disabled=false]")) === 3);
  await tab.keys("ArrowRight");
  await tab.expectText("#score", "#1");
  assert.equal(await tab.page.getAttribute("#gauge", "aria-valuenow"), "100");
  const chances = () => tab.page.getAttribute("#chances .outcomes", "title");
  assert.equal(await chances(), "White wins 100%, draw 0%, Black wins 0%");
  await tab.press("#lines button >> nth=0");
  await tab.expectText("#status", "White wins");
  await tab.load("4b/6/7/8/bbbb5/8/7/6/wwww1 b 11 10");
  await tab.expectText("#score", "#−1");
  assert.equal(await chances(), "White wins 0%, draw 0%, Black wins 100%");
});

tabTest("a review draws the graph and marks the blunder", async (tab) => {
  // Black turns a win into a loss, which is a blunder by any evaluation.
  await tab.load("4b/6/7/8/bbbb5/8/7/6/wwww1 b 11 10 moves e9 e1");
  await tab.press("#review");
  await tab.expectText("#tally", "1 blunder");
  assert.deepEqual(await tab.moves(), ["e9??", "e1"]);
  assert.equal(await tab.count("#graph .badge.blunder"), 1);
  await tab.press("#tally button:enabled");
  await tab.expectText("#prompt", "e5 was best");
  assert.deepEqual(await tab.sideLines(), ["> e5"]);
});

const dying = mockEngine();
tabTest(
  "a dead engine gets a message, and the game goes on with a new one",
  async (tab) => {
    dying.onGo("echo '<b>last words</b>' >&2; exit 3");
    await tab.click("e5");
    await tab.expectText("#message", /Black could not move[^]*<b>last words<\/b>/);
    await tab.expectText("#black-player", "<img src=x> Mock");
    dying.onGo("echo bestmove f6");
    await tab.press("#pause");
    await tab.expectText("#moves", "f6");
    assert.deepEqual(await tab.moves(), ["e5", "f6"]);
  },
  { args: dying.args },
);

const hanging = mockEngine();
tabTest(
  "an engine ends when its tab goes",
  async (tab) => {
    hanging.onGo("exec sleep 100");
    await tab.keys("a");
    await eventually(() => hanging.log().includes("go movetime"));
    assert.equal(hanging.running(), 1);
    await tab.page.close();
    await eventually(() => hanging.running() === 0);
  },
  { args: hanging.args },
);

tabTest("an engine leaves side lines to the user, and plays on in the game", async (tab) => {
  await tab.load("startpos moves e5 f6");
  await tab.newGame({ mode: "engine", side: "white", level: 0, time: 50, goesOn: true });
  await tab.keys("Home");
  await tab.click("a1", "a2", "a3");
  assert.deepEqual([await tab.moves(), await tab.sideLines()], [["e5", "f6"], ["> a1 a2 a3"]]);
  await tab.expectText("#status", "Side line · Black to move");
  await tab.press("#to-game");
  await tab.keys("End");
  await tab.click("i9");
  await eventually(async () => (await tab.moves()).length === 4);
  assert.deepEqual(await tab.sideLines(), ["> a1 a2 a3"]);
});
