// What a player needs is on the screen, at each size.

import assert from "node:assert/strict";
import { RECORDS_FILE, tabTest } from "./suite.js";

const SCREENS = {
  "an upright phone": { width: 390, height: 664 },
  "a phone on its side": { width: 844, height: 390 },
  "a laptop": { width: 1280, height: 800 },
};

/** Those of the elements that are not wholly on the screen, or lie under something else. */
function unseen(tab, selector) {
  return tab.page.$$eval(selector, (elements) => {
    const isSeen = (element) => {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      const isInside = width > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return isInside && element.contains(document.elementFromPoint((left + right) / 2, bottom - 3));
    };
    return elements.filter((element) => !isSeen(element)).map((element) => element.id || element.textContent);
  });
}

/** Those of the elements whose content is cut off, or sticks out. */
function overfull(tab, selector) {
  return tab.page.$$eval(selector, (elements) =>
    elements
      .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2)
      .map((element) => element.id || element.textContent),
  );
}

for (const [name, viewport] of Object.entries(SCREENS)) {
  tabTest(
    `on ${name} the game's name, the board, the clocks and Hint are all in view, and the rules at hand`,
    async (tab) => {
      for (const game of ["hexquint", "hive-mlp"]) {
        await tab.newGame({ game, mode: "engine", side: "white", clock: {} });
        await tab.page.evaluate(() => scrollTo(0, 0));
        assert.deepEqual(await unseen(tab, "#title, #board, .player, #status, #clocks b, #hint, #take-back"), []);
        assert.deepEqual(await overfull(tab, ".player bdi, header, .player"), []);
      }
      if (viewport.width < 1280) await tab.press("#to-rules");
      assert.deepEqual(await unseen(tab, "#rules > :first-child"), []);
      if (viewport.width < 1280) await tab.press("#to-board");
      assert.deepEqual(await unseen(tab, "#board"), []);
    },
    { viewport },
  );

  tabTest(
    `on ${name} text of twice the size overflows nothing`,
    async (tab) => {
      const browser = await tab.context.newCDPSession(tab.page);
      await browser.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
      await tab.newGame({ game: "hive-mlp", mode: "engine", side: "white", clock: {} });
      await tab.page.evaluate(() => scrollTo(0, 0));
      assert.equal(await tab.page.$eval("#save", (button) => getComputedStyle(button).fontSize), "28px");
      assert.deepEqual(await overfull(tab, "header, .player, #clocks, .buttons, .status, .card"), []);
      assert.deepEqual(await unseen(tab, "header button:not(:empty)"), []);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    },
    { viewport },
  );
}

tabTest("on a laptop the Position box and the picture buttons are in view, and names are whole", async (tab) => {
  await tab.newGame({ game: "hive-mlp" });
  assert.deepEqual(await unseen(tab, "#fen, #fen-form button"), []);
  await tab.openFile(RECORDS_FILE);
  await tab.press("#details summary");
  await tab.page.fill("#white-name", "Quintile with a wider network and a longer name, level 20");
  await tab.expectText("#white-player", "level 20");
  await tab.page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(await unseen(tab, "#fen, #fen-form button"), []);
  assert.deepEqual(await overfull(tab, ".player bdi, #file-games option, #file-name"), []);
});
