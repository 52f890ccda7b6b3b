// The dialog for a new game shows what will start, and refuses in its own words.

import assert from "node:assert/strict";
import { tabTest } from "./suite.js";

tabTest("going on from the position shows the game on the board, whichever was chosen", async (tab) => {
  await tab.load('[Variant "hive"] wS1 *');
  await tab.press("#new-game");
  await tab.page.selectOption("#setup-game", "trax");
  await tab.page.check("#setup-continue");
  assert.equal(await tab.page.inputValue("#setup-game"), "hive");
  await tab.press("#setup-start");
  assert.deepEqual(await tab.moves(), ["wS1"]);
});

tabTest("numbers that a game does not take are refused with those that it does", async (tab) => {
  await tab.press("#new-game");
  await tab.page.selectOption("#setup-variant", "other");
  for (const typed of ["", "abc", "swap", "-7", "7.5", "0", "99", "7 8", "99999999999"]) {
    await tab.page.fill("#setup-numbers", typed);
    await tab.press("#setup-start");
    const error = await tab.page.textContent("#setup-error");
    assert.equal(error, "HexQuint takes one number: the counters of each side, 5 to 30.", typed);
  }
  await tab.page.selectOption("#setup-game", "babylon");
  await tab.page.selectOption("#setup-variant", "other");
  await tab.page.fill("#setup-numbers", " 2, 3 4 ");
  await tab.press("#setup-start");
  assert.match(await tab.pgn(), /\[Variant "babylon-2-3-4"\]/);
});
