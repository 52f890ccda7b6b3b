// The tree of moves: side lines, their promotion and deletion, comments and marks.

import assert from "node:assert/strict";
import { SAMPLES, tabTest } from "./suite.js";

for (const { game, line, others, replies } of SAMPLES) {
  tabTest(`${game}: side lines nest, are followed, promoted and deleted, and each of those is undone`, async (tab) => {
    const expectTree = async (moves, ...lines) =>
      assert.deepEqual([await tab.moves(), await tab.sideLines()], [moves, lines]);
    await tab.load(`[Variant "${game}"] ${line.join(" ")} *`);
    await tab.keys("Home", "ArrowRight");
    await tab.type(others[0], replies[0]);
    await tab.keys("ArrowLeft");
    await tab.type(replies[1]);
    await tab.keys("Home");
    await tab.type(line[0].toLowerCase(), others[1]);
    const tree = [line, `> ${others[0]} ${replies[0]}`, `>> ${replies[1]}`, `> ${others[1]}`];
    await expectTree(...tree);
    await tab.press("#to-game");
    assert.equal(await tab.current(), line[1]);
    await tab.keys("ArrowDown", "End", "ArrowDown");
    assert.equal(await tab.current(), replies[1]);

    await tab.press("#promote");
    await expectTree(line, `> ${others[0]} ${replies[1]}`, `>> ${replies[0]}`, `> ${others[1]}`);
    await tab.press("#make-main");
    const rest = `> ${line.slice(1).join(" ")}`;
    await expectTree([line[0], others[0], replies[1]], rest, `> ${others[1]}`, `> ${replies[0]}`);
    await tab.keys("ArrowLeft", "Delete");
    await expectTree([line[0]], rest, `> ${others[1]}`);
    await tab.expectText("#undo", "Undo deleting 3 moves");
    await tab.keys("u", "Control+z", "u");
    await expectTree(...tree);
    await tab.reload();
    await expectTree(...tree);
  });
}

tabTest("undoing a deletion keeps what was played and written since", async (tab) => {
  await tab.load("startpos moves e5 f6 e4");
  await tab.keys("ArrowLeft", "Delete");
  await tab.click("f6", "a1");
  await tab.keys("c");
  await tab.page.keyboard.type("new");
  await tab.keys("Enter", "u");
  assert.match(await tab.pgn(), / 1\. e5 f6 2\. e4 \(2\. a1 \{new\}\) \*$/);
});

tabTest("a take-back at an earlier move keeps the later ones as a side line", async (tab) => {
  await tab.load("startpos moves e5 f6 e4 e6");
  await tab.keys("ArrowLeft", "ArrowLeft", "t");
  await tab.reload();
  assert.deepEqual([await tab.moves(), await tab.sideLines()], [["e5"], ["> f6 e4 e6"]]);
  await tab.click("a1");
  assert.deepEqual([await tab.moves(), await tab.sideLines()], [["e5", "a1"], ["> f6 e4 e6"]]);
});

tabTest("a mark replaces another of its kind, and a second click takes it away", async (tab) => {
  await tab.load("startpos moves e5 f6");
  await tab.page.click("#moves button >> nth=0", { button: "right" });
  for (const mark of ["?", "$14", "!!", "$17"]) await tab.press(`[data-mark="${mark}"]`);
  assert.deepEqual(await tab.moves(), ["e5!! ∓", "f6"]);
  assert.equal(await tab.count("#board .badge.brilliant"), 1);
  await tab.press('[data-mark="!!"]');
  assert.deepEqual(await tab.moves(), ["e5 ∓", "f6"]);
});

tabTest("a double click, or a key that is held down, works a button once", async (tab) => {
  const { page } = tab;
  const hold = async (key) => {
    for (let times = 0; times < 3; times++) await page.keyboard.down(key);
    await page.keyboard.up(key);
    await tab.settle();
  };
  const twice = async (selector) => {
    await page.dblclick(selector);
    await tab.settle();
  };
  const line = ["e5", "f6", "e4", "e6"];
  for (const remove of [
    () => twice("#delete"),
    () => hold("Delete"),
    () => page.focus("#delete").then(() => hold("Enter")),
  ]) {
    await tab.load("1. e5 f6 2. e4 (2. a1 a2) e6 *");
    await tab.press("#moves .line button >> nth=0");
    await remove();
    assert.deepEqual([await tab.moves(), await tab.sideLines()], [line, []], String(remove));
  }
  await tab.keys("End");
  await twice("#take-back");
  await hold("t");
  assert.deepEqual(await tab.moves(), line.slice(0, 2));
  await twice("#undo");
  await hold("u");
  assert.deepEqual([await tab.moves(), await tab.sideLines()], [line, []]);
  await twice("#back");
  assert.equal(await tab.current(), "f6");
});

tabTest("a second Enter does not play a typed move for the other side too", async (tab) => {
  await tab.load('[Variant "trax"] @0+ *');
  await tab.page.fill("#typed-move", "@1+");
  await tab.page.$eval("#move-form", (form) => [form.requestSubmit(), form.requestSubmit()]);
  await tab.settle();
  assert.deepEqual(await tab.moves(), ["@0+", "@1+"]);
});
