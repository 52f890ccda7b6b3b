// Whole games by clicks, and what the board shows of each game.

import assert from "node:assert/strict";
import { RECORDS, RECORDS_FILE, tabTest } from "./suite.js";

const VERDICTS = { p1win: /^White wins/, p2win: /^Black wins/, draw: /^Draw/ };
const WINNING_CELLS = { hexquint: 5, hexnut: 8 };

for (const { game, moves, result } of RECORDS) {
  tabTest(`a whole game of ${game} by clicks`, async (tab) => {
    await tab.newGame({ game });
    for (const name of moves) await tab.clickMove(name);
    assert.deepEqual(await tab.moves(), moves);
    assert.match(await tab.page.textContent("#status"), VERDICTS[result]);
    assert.equal(await tab.count("#cells [aria-disabled=false]"), 0);
    if (game in WINNING_CELLS) {
      const points = await tab.page.getAttribute(".winning.edge", "points");
      assert.ok(points.split(" ").length >= WINNING_CELLS[game]);
    }
  });
}

tabTest("a step shows its targets, its capture, the last move and the hands", async (tab) => {
  await tab.newGame({});
  await tab.click("a2", "c3", "d4", "i9", "a2");
  assert.equal(await tab.count(".target.dot"), 4);
  await tab.hover("b2");
  assert.equal(await tab.count("#preview .captured"), 1);
  await tab.click("b2");
  assert.deepEqual([await tab.count("#below .captured"), await tab.count(".last")], [1, 2]);
  assert.equal(await tab.page.getAttribute("[data-name=c3]", "aria-label"), "c3, empty");
  assert.equal(await tab.page.getAttribute("#white-player .hand", "aria-label"), "13 counters in hand");
});

tabTest("a slide previews its clump, and tiles stay put when their names shift", async (tab) => {
  await tab.newGame({ game: "hexnut" });
  await tab.load("4b/w1bw1/bw3 w 7 7");
  const anchor = await tab.locate("d3");
  await tab.click("c2");
  await tab.hover("d2");
  assert.deepEqual([await tab.count("#preview .ghost"), await tab.count(".leaving")], [3, 3]);
  await tab.click("d2");
  assert.equal(await tab.fen(), "3b/wbw1/bw2 b 7 7");
  assert.equal(await tab.count(".carried"), 2);
  assert.deepEqual(await tab.locate("c3"), anchor);
});

tabTest("a turn of DIY Draughts is entered, and cancelled, step by step", async (tab) => {
  await tab.newGame({ game: "diydraughts" });
  await tab.click("b2");
  assert.deepEqual([await tab.count(".laid.white"), await tab.moves()], [1, []]);
  await tab.press("#cancel");
  assert.equal(await tab.count(".laid"), 0);

  await tab.load("wBw/B1B/WBw w 16 9 16 6 0");
  await tab.click("b2", "b4", "d4");
  assert.equal(await tab.count("#pieces .black"), 2);
  await tab.expectText("#prompt", "Jump again");
  await tab.click("d2", "b2");
  assert.deepEqual(await tab.moves(), ["b2:b4:d4:d2:b2"]);

  await tab.load("Wwb w 0 0 1 1 0");
  await tab.expectText("#end", "Pass");
  await tab.press("#end");
  assert.deepEqual(await tab.moves(), ["pass"]);
});

tabTest("of two like stacks, the one clicked moves, also after a reload", async (tab) => {
  await tab.newGame({ game: "babylon" });
  const names = () => tab.page.locator("#cells polygon").evaluateAll((all) => all.map((cell) => cell.dataset.name));
  await tab.press("#cells polygon >> nth=2");
  await tab.press("#cells polygon >> nth=1");
  assert.deepEqual((await names()).slice(0, 3), ["d1", "d2", ""]);
  await tab.page.reload();
  await tab.settle();
  assert.deepEqual((await names()).slice(0, 3), ["d1", "d2", ""]);
});

tabTest("a variant is chosen from the list or by its numbers, and wrong ones are refused", async (tab) => {
  await tab.newGame({ game: "hexquint-dropall", variant: "hexquint-dropall-22" });
  assert.equal(await tab.fen(), "5/6/7/8/9/8/7/6/5 w 22 22");
  await tab.expectText("#rules", "Once your hand is empty");
  await tab.press("#new-game");
  await tab.page.selectOption("#setup-game", "babylon");
  await tab.page.selectOption("#setup-variant", "other");
  await tab.page.fill("#setup-numbers", "200");
  await tab.press("#setup-start");
  await tab.expectText("#setup-error", "at most 128");
  await tab.page.fill("#setup-numbers", "1, 2");
  await tab.press("#setup-start");
  assert.equal(await tab.fen(), "a1,b1,b1 w");
});

tabTest("the swap has a button with its name", async (tab) => {
  await tab.newGame({ game: "hexquint-swap" });
  await tab.click("e5");
  await tab.expectText("#end", "Swap");
  await tab.press("#end");
  assert.deepEqual(await tab.moves(), ["e5", "swap"]);
  assert.equal(await tab.page.getAttribute("[data-name=e5]", "aria-label"), "e5, black counter");
});

tabTest(
  "the dialog groups the variants by game, marks ours, and asks for numbers only where there are some",
  async (tab) => {
    await tab.press("#new-game");
    assert.equal(await tab.count("#setup-game [label=Hive] option"), 8);
    assert.equal(await tab.count("#setup-game [label=Trax] option"), 4);
    assert.match(await tab.page.textContent("#setup-game [value=hexnut-ko]"), /our variant/);
    assert.ok(await tab.page.isVisible("#setup-variant"));
    await tab.page.selectOption("#setup-game", "trax-8x8");
    assert.ok(!(await tab.page.isVisible("#setup-variant")));
  },
);

tabTest("variants, Quad's rule of the edge and each ending are put in a newcomer's words", async (tab) => {
  await tab.press("#new-game");
  await tab.expectText("#setup-variant", "15 counters each (the usual game)");
  await tab.keys("Escape");
  await tab.load('[Variant "quad"] d4 e5 *');
  await tab.expectText("#prompt", "Drop a counter on the edge");
  await tab.openFile(RECORDS_FILE);
  const endings = [
    "White wins: five in a row",
    "a chain of eight",
    "Black wins: White cannot move",
    "White has no pieces",
  ];
  for (const ending of endings) {
    await tab.expectText("#result", ending);
    await tab.keys("]");
  }
});
