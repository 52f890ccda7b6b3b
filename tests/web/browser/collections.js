// Players' own files: several at once, the explorer, and saving for other programs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataFile, startServer } from "./harness.js";
import { forgiveLostRequests, tabTest, textFile } from "./suite.js";

const sample = (name) => textFile(name, readFileSync(dataFile(name)));
/** The corners `a1` and `i9` are images of each other. */
const CLUB = [
  textFile("round-10.pgn", '[White "Cy"] [Black "Bo"] 1. e5 0-1\n\n1. z9 *'),
  textFile("round-9.csv", "white,black,result,moves\nAnn,Bo,1-0,a1 e5 b2\nBo,Ann,0-1,i9 e5 h8\nAnn,Cy,*,a1 a2"),
];
const SHUFFLE = String.raw`wS1 bB1,wS1- wQ,\wS1 bQ,bB1\ ` + String.raw`wQ,-wS1 bQ,bB1- wQ,\wS1 bQ,bB1\ `.repeat(2);

/** Each row's move, games, share and results. */
async function explored(tab) {
  await tab.page.locator("#explorer-moves[aria-busy=false]").waitFor();
  return tab.page.$$eval("#explorer-moves button", (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.title || cell.textContent).join(" | ")),
  );
}

tabTest("several files are listed as one, in the order of their names, and a bad game names its own", async (tab) => {
  await tab.openFile(CLUB);
  await tab.expectText("#message", "round-10.pgn, line 3");
  await tab.expectText("#file-name", "2 files");
  const games = await tab.page.locator("#file-games option").allTextContents();
  assert.deepEqual(games.slice(2), ["3.  Ann – Cy", "4. 0–1 Cy – Bo", "5. (round-10.pgn, line 3 cannot be read)"]);
});

tabTest("the explorer follows the board, keeps to a player, and plays a move that is clicked", async (tab) => {
  await tab.openFile(CLUB);
  await tab.expectText("#explorer-caption", "4 of 4 games");
  assert.deepEqual(await explored(tab), [
    "a1 | 3 | 75% | 1 White won, 0 drawn, 1 Black won",
    "e5 | 1 | 25% | 0 White won, 0 drawn, 1 Black won",
  ]);
  await tab.press("#explorer-moves button >> nth=0");
  assert.equal(await tab.current(), "a1");
  assert.match((await explored(tab)).join(), /^e5 \| 2 .*,a2 \| 1 /);
  await tab.page.selectOption("#explorer-player", "Ann");
  await tab.page.selectOption("#explorer-side", "b");
  assert.deepEqual(await explored(tab), ["e5 | 1 | 100% | 0 White won, 0 drawn, 1 Black won"]);
  await tab.click("i5");
  await tab.expectText("#explorer-moves", "No game went on");
  await tab.press("#close-file");
  assert.ok(!(await tab.page.isVisible("#explorer")));
});

tabTest(
  "the explorer goes on after the server is restarted",
  async (tab, server, context) => {
    await tab.openFile(CLUB);
    await tab.expectText("#explorer-caption", "4 of 4 games");
    await server.stop();
    const again = await startServer(["--port", new URL(server.url).port]);
    context.after(() => again.stop());
    await tab.keys("ArrowRight");
    await tab.expectText("#explorer-caption", "3 of 4 games");
    forgiveLostRequests(tab);
  },
  { args: [] },
);

tabTest("a file of puzzles has no explorer to give them away", async (tab) => {
  await tab.openFile(sample("puzzles-1.jsonl"));
  await tab.expectText("#puzzle-task", "win");
  assert.ok(!(await tab.page.isVisible("#explorer")));
});

tabTest("an SGF game that opens with the queen is explored, reviewed and saved for Mzinga", async (tab) => {
  await tab.openFile([sample("boardspace.sgf"), textFile("other.txt", "Base+MLP;Draw;Black[1];wS1")]);
  await tab.expectText("#explorer-caption", "2 of 2 games");
  await tab.press('#explorer-moves button:has-text("wQ")');
  assert.equal(await tab.current(), "wQ");
  await tab.press("#review");
  await tab.expectText("#review", "Review again");
  await tab.press("#save-as");
  const { name, buffer } = await tab.download("[data-form=mzinga]");
  assert.match(name, /^hive-mlp-.*\.pgn$/);
  assert.match(String(buffer), /^\[GameType "Base\+MLP"\][^]*\n1\. wQ\n[^]*\nBlackWins\n/);
  await tab.expectText("#message", "MzingaViewer will refuse");
});

tabTest("a Trax record is opened, and saved as one", async (tab) => {
  await tab.openFile(sample("records.trx"));
  await tab.expectText("#result", "White wins");
  await tab.press("#save-as");
  assert.equal(await tab.count("[data-form=mzinga]"), 0);
  const { buffer } = await tab.download("[data-form=trx]");
  assert.match(String(buffer), /^Trax\nAnn vs Bo\n {2}1 @0\/\n.*; A remark[^]*4 Resign\n/);
});

tabTest("a third repetition is a draw only in a game that no one won and that ended there", async (tab) => {
  const tags = '[Variant "hive"] [Termination "time forfeit"]';
  await tab.load(`${tags} ${SHUFFLE} 0-1`);
  await tab.keys("End");
  assert.equal(await tab.page.textContent("#status"), "Black wins: White ran out of time");
  await tab.keys("a");
  await tab.expectText("#score", /^[-+−]?\d\.\d\d$/);
  await tab.keys("a");
  await tab.press("#save-as");
  assert.match(String((await tab.download("[data-form=gamestring]")).buffer), /^Base;BlackWins;/);
  await tab.load(`[Variant "hive"] ${SHUFFLE} wA1,/wS1 *`);
  await tab.keys("ArrowLeft");
  assert.equal(await tab.page.textContent("#status"), "White to move");
  await tab.load(`[Variant "hive"] ${SHUFFLE} *`);
  await tab.expectText("#status", "Draw");
});
