// Sprouts: a line is its two ends, a side where that is in doubt, and what it goes round.

import assert from "node:assert/strict";
import { tabTest } from "./suite.js";

/** Each move of a whole game, with its clicks. */
const GAME = [
  ["1:1=2", "1 1 2 end"],
  ["3:4", "4 3"],
  ["3:3=5", "3 3 5 end"],
  ["2:2", "2 2 end"],
  ["6b:9a", "9 6"],
  ["4:4", "4 4 end"],
  ["1a:11a", "1 11"],
  ["5:5", "5 5 end"],
  ["7b:12a", "7 12 7b 12a"],
  ["8b:13a", "8 13"],
  ["2a:10a", "2 10 10a"],
  ["5a:15b", "5 15 15b"],
];

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } };

for (const [by, options] of Object.entries({ mouse: {}, touch: PHONE })) {
  tabTest(
    `a whole game of Sprouts by ${by}`,
    async (tab) => {
      const { mouse, touchscreen } = tab.page;
      await tab.load('[Variant "sprouts-5"] *');
      for (const [move, clicks] of GAME) {
        for (const click of clicks.split(" ")) {
          if (click === "end") assert.equal(await tab.count("#ground [stroke='#1c7ed6']"), 1, "the line is shown");
          const point = await (click === "end" ? tab.middleOf("#end") : tab.locate(click));
          await (by === "touch" ? touchscreen.tap(...point) : mouse.click(...point));
          await tab.settle();
        }
        assert.equal((await tab.moves()).at(-1), move);
      }
      assert.equal(await tab.page.textContent("#status"), "Black wins: no line can be drawn");
    },
    options,
  );
}

tabTest("a line is previewed under the mouse, and one that would cross is refused", async (tab) => {
  await tab.load('[Variant "sprouts-4"] [FEN "4/1:1=2 b"] *');
  await tab.click("3");
  await tab.hover("4");
  assert.equal(await tab.count("#preview [stroke='#1c7ed6']"), 1);
  await tab.click("2");
  await tab.expectText("body", /without crossing/);
  assert.deepEqual(await tab.moves(), []);
});
