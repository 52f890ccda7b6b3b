// The page gives the rule behind each refusal, the rules of the variant, and its advice in words.

import assert from "node:assert/strict";
import { eventually, mockEngine, tabTest } from "./suite.js";

const from = (variant, fen) => `[Variant "${variant}"] [FEN "${fen}"] *`;

tabTest("a refused click gives its rule in every game, until the board changes", async (tab) => {
  for (const [game, cells, rule] of [
    [from("hive", "bQ../bA1wA1wQ w Base -"), ["wA1"], "split the hive: the white ant is pinned"],
    [from("hive", "bQ../bA1wA1wQ w Base -"), ["wQ", "wA1"], "the white ant is pinned"],
    [from("hive", "bQ../bA1wA1wQ w Base -"), ["wQ", "\\bQ"], "A queen moves one step"],
    ['[Variant "hive"] wS1 bS1,wS1- *', ["wS1"], "until its side's queen is placed"],
    [from("hexnut-ko", "w/b b 0 0 b2c3"), ["b2", "c3"], "By the ko rule"],
    [from("babylon", "a1,a2,b2,c3 w"), ["a1", "b2"], "the same height or the same top colour"],
    [from("diydraughts", "3w/3B/WBBw w 17 9 17 7 0"), ["a2"], "who can capture must"],
    ['[Variant "trax"] @0+ *', ["A1"], "a tile on A1 already"],
    ['[Variant "hexnut"] d4 *', ["d4"], /^d4 holds White's tile/],
    ['[Variant "quad"] e5 a1 *', ["d4"], "only on the edge"],
  ]) {
    await tab.load(game);
    assert.equal(await tab.page.textContent("#notice"), "");
    await tab.click(...cells);
    await tab.expectText("#notice", rule);
    assert.ok(await tab.page.isHidden("#prompt"));
  }
});

tabTest("so does a click in a tray, and a drop", async (tab) => {
  await tab.newGame({ game: "hive" });
  const click = async (selector) => tab.page.mouse.click(...(await tab.middleOf(selector)));
  await click("#white-player [data-word=queen]");
  await tab.expectText("#notice", "The queen may not be placed on the first turn");
  await click("#black-player [data-word=ant]");
  await tab.expectText("#notice", "It is White's turn");
  await tab.type("wS1", "bS1 wS1-");
  await tab.drag(await tab.middleOf("#white-player [data-word=ant]"), await tab.locate("bS1-"));
  await tab.expectText("#notice", "must touch its own colour, and not the other");
  assert.equal(await tab.count("[aria-pressed=true].hand"), 0);
});

tabTest("the rules are those of the variant, with pictures", async (tab) => {
  for (const [game, has, lacks] of [
    ["hexquint-swap", "swap", "hand is empty"],
    ["hexquint-dropall", "hand is empty", "swap"],
    ["hexnut-ko", "ko rule", "swap"],
    ["hexnut", "pivot", "ko rule"],
    ["diydraughts-strict", "is drawn", "count decides"],
    ["hive-l", "ladybug", "pillbug"],
    ["trax-8x8-lastloses", "moved last loses", "is drawn"],
  ]) {
    await tab.newGame({ game });
    const rules = await tab.page.textContent("#rules");
    assert.ok(rules.includes(has) && !rules.includes(lacks), `${game}: ${rules}`);
    await tab.page.locator("#rules img").first().waitFor({ state: "attached" });
    const decoded = (images) => Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth)));
    const widths = await tab.page.$$eval("#rules img", decoded);
    assert.ok(widths.length > 1 && widths.every((width) => width > 50), `${game}: ${widths}`);
  }
});

tabTest("a line says that a swap happened", async (tab) => {
  await tab.load('[Variant "hexquint-swap"] e5 swap *');
  await tab.expectText("#remark", /swap/);
  await tab.keys("ArrowLeft");
  assert.equal(await tab.page.textContent("#remark"), "");
});

tabTest("Hive's prompt names the bug and says how it moves", async (tab) => {
  await tab.load(from("hive", "bQ../bA1bG1./.wQwS1 w Base -"));
  await tab.click("wS1");
  await tab.expectText("#prompt", "Move the spider to a marked cell. A spider slides exactly three cells.");
  await tab.press("#white-player [data-word=grasshopper]");
  await tab.expectText("#prompt", "Place the grasshopper on a marked cell. A grasshopper jumps");
});

tabTest("the list gives the present names of cells that have been renamed", async (tab) => {
  await tab.load('[Variant "diydraughts"] T@b2 T@b1+P@b1 T@a2 *');
  const notes = () => tab.page.locator("#moves .now").allTextContents();
  assert.deepEqual(await notes(), ["now c3", "now c2", "now b2"]);
  assert.equal(await tab.page.getAttribute("[data-name=c2]", "aria-label"), "c2, black tile, black counter");
  await tab.keys("ArrowLeft");
  assert.deepEqual(await notes(), ["now b3", "now b2"]);
});

const adviser = mockEngine();
tabTest(
  "a hint is in words, marks the tray, comes into view, and numbers the parts of a turn",
  async (tab) => {
    await tab.load('[Variant "hive"] wS1 bS1,wS1- wQ,-wS1 bQ,bS1- wA1,-wQ *');
    await tab.keys("+", "+", "+");
    await assert.rejects(tab.locate("bQ-"), /out of view/);
    adviser.onGo("echo bestmove bB1,bQ-");
    await tab.keys("h");
    await tab.expectText("#hint-text", "Hint: put a black beetle on the marked cell");
    assert.equal(await tab.page.getAttribute("#black-player .advised", "data-word"), "beetle");
    await tab.locate("bQ-");

    await tab.load(from("diydraughts", "wb/WB w 18 9 18 9 0"));
    assert.deepEqual([await tab.count(".advised"), await tab.page.textContent("#hint-text")], [0, ""]);
    adviser.onGo("echo bestmove T@d2+b2:d2");
    await tab.keys("h");
    await tab.expectText("#hint-text", "put a white tile on d2, then move the white counter from b2 to d2");
    assert.deepEqual(await tab.page.locator("#advice .order").allTextContents(), ["1", "2"]);
  },
  { args: adviser.args },
);

tabTest("the ring round a piece that must capture is mostly ink, on a halo", async (tab) => {
  await tab.load(from("diydraughts", "3w/W2B/WBBw w 16 8 17 7 0"));
  const dashes = await tab.page.$eval(".target.ring", (ring) => getComputedStyle(ring).strokeDasharray);
  const [ink, gap] = dashes.split(",").map(parseFloat);
  assert.ok(ink > 2 * gap);
  assert.equal(await tab.count(".halo"), await tab.count(".target.ring"));
});

tabTest("a piece picked from the hand by keyboard takes the focus to a cell where it may go", async (tab) => {
  await tab.load('[Variant "hive"] wS1 bS1,wS1- *');
  await tab.page.focus("#white-player [data-word=ant]");
  await tab.keys("Enter");
  assert.equal(await tab.count("#board:focus .cursor[aria-disabled=false]"), 1);
  await tab.keys("Enter");
  await eventually(async () => /^wA1/.test((await tab.moves())[2]));
});
