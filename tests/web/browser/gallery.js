// The front door: the gallery, its easy games and its puzzles.

import assert from "node:assert/strict";
import { picker } from "./harness.js";
import { eventually, tabTest } from "./suite.js";

const AT_THE_DOOR = { staysInGallery: true };
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } };

tabTest(
  "a first visit shows every game with a picture and a sentence, and one tap starts an easy one",
  async (tab) => {
    await tab.reload();
    const { games } = await tab.ask("setup");
    assert.deepEqual(await tab.page.locator("#cards b").allTextContents(), [...new Set(games.map(({ game }) => game))]);
    for (const sentence of await tab.page.locator("#cards span").allTextContents())
      assert.match(sentence, /\w \w.*\.$/);
    await tab.page.$$eval("#cards img", (images) => Promise.all(images.map((image) => image.decode())));
    assert.ok(await tab.page.$eval("#gallery", (it) => it.scrollWidth <= it.clientWidth));

    await tab.page.tap("[data-game=trax] .play");
    await tab.expectText("#title", "Trax");
    await tab.expectText("#black-player", "level 2");
    const pick = picker(1);
    while ((await tab.moves()).length === 0) await tab.clickAny(pick, (x, y) => tab.page.touchscreen.tap(x, y));
    await eventually(async () => (await tab.moves()).length === 2);
    await tab.reload();
    const other = await tab.sibling();
    assert.deepEqual([await other.page.isVisible("#gallery"), await other.moves()], [false, await tab.moves()]);
  },
  { ...AT_THE_DOOR, ...PHONE },
);

tabTest("a game that the command line names needs no gallery", (tab) => tab.click("d4"), {
  ...AT_THE_DOOR,
  args: ["--game", "hexnut"],
});

tabTest("the gallery opens each game's puzzles, and the game on the board is kept", async (tab) => {
  await tab.load("startpos moves e5 f6");
  const cards = (await tab.ask("gallery")).filter(({ puzzles }) => puzzles.length > 0);
  assert.ok(cards.length > 0);
  for (const { name, title, puzzles } of cards) {
    await tab.press("#show-gallery");
    await tab.press(`[data-game=${name}] .puzzles`);
    await tab.expectText("#file-name", `Puzzles in ${title}`);
    await tab.settle();
    await tab.type(JSON.parse(puzzles[0]).line[0]);
    await tab.expectText("#puzzle-news", /Right|Solved/);
  }
  await tab.reopen("e5, f6");
});
