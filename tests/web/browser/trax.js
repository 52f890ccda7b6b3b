// Trax: the choice of a tile, and the tiles that it forces.

import assert from "node:assert/strict";
import { eventually, tabTest } from "./suite.js";

const GAME = "@0+ B1/ B0/ C1+ D1+ E1\\ E2\\ F2+ G2+ H2+".split(" ");

const choice = (move) => `#choices [aria-label^=${JSON.stringify(move)}]`;

tabTest("a whole game of Trax by mouse", async (tab) => {
  await tab.newGame({ game: "trax" });
  for (const move of GAME) {
    await tab.click(move.slice(0, -1));
    await tab.press(choice(move));
  }
  assert.deepEqual(await tab.moves(), GAME);
  assert.equal(await tab.page.textContent("#status"), "Black wins: a line from edge to edge");
  const glowing = (uses) =>
    uses.filter((use) => document.querySelector(`${use.href.baseVal} [stroke='#ffd21f']`)).length;
  assert.equal(await tab.page.$$eval("#pieces use", glowing), 10, "each tile of the line glows");
});

tabTest("a choice previews its tile and the forced one, and a click on another cell moves the choices", async (tab) => {
  await tab.newGame({ game: "trax" });
  await tab.load("startpos moves @0/ A0+");
  await tab.click("A0", "B1");
  assert.equal(await tab.count("#choices button"), 3);
  await tab.page.hover(choice("B1\\"));
  assert.deepEqual([await tab.count("#preview .ghost"), await tab.count(".will-force")], [2, 1]);
  await tab.page.hover(choice("B1/"));
  assert.deepEqual([await tab.count("#preview .ghost"), await tab.count(".will-force")], [1, 0]);
  await tab.keys("Escape");
  assert.deepEqual([await tab.count("#choices button"), (await tab.moves()).length], [0, 2]);
});

tabTest("Trax is played by keyboard alone", async (tab) => {
  await tab.newGame({ game: "trax" });
  await tab.keys("b", "Enter");
  await tab.keys("ArrowRight", "Enter");
  await tab.keys("ArrowRight", "Enter");
  await tab.keys("Enter");
  assert.deepEqual(await tab.moves(), ["@0/", "B1+"]);
});

tabTest(
  "a finger previews a tile while it is down, slides to another, and plays when it is lifted",
  async (tab) => {
    await tab.newGame({ game: "trax" });
    await tab.page.touchscreen.tap(...(await tab.locate("@0")));
    const touch = await tab.fingers();
    await touch("touchStart", await tab.middleOf(choice("@0+")));
    await tab.page.locator("#preview .ghost").waitFor();
    assert.deepEqual(await tab.moves(), []);
    await touch("touchMove", await tab.middleOf(choice("@0/")));
    await tab.page.waitForTimeout(150);
    await touch("touchEnd");
    await eventually(async () => (await tab.moves())[0] === "@0/");
  },
  { viewport: { width: 390, height: 800 }, hasTouch: true },
);
