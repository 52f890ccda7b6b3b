// Dragging, touch, the keyboard and the move list.

import assert from "node:assert/strict";
import { eventually, tabTest } from "./suite.js";

tabTest(
  "pieces are dragged from the hand and across the board, and an illegal drop does nothing",
  async (tab) => {
    await tab.newGame({});
    const hand = await tab.page.locator("#white-player .hand svg").boundingBox();
    await tab.drag([hand.x + 10, hand.y + 10], await tab.locate("e5"));
    await tab.click("a1");
    await tab.drag(await tab.locate("e5"), await tab.locate("h8"));
    assert.deepEqual(await tab.moves(), ["e5", "a1"]);
    await tab.drag(await tab.locate("e5"), await tab.locate("f6"));
    assert.deepEqual(await tab.moves(), ["e5", "a1", "e5f6"]);
    assert.equal(await tab.count("#dragged *"), 0);
  },
  { reducedMotion: "no-preference" },
);

tabTest(
  "a finger drags a piece",
  async (tab) => {
    await tab.load("startpos moves e5 a1");
    const [from, to] = [await tab.locate("e5"), await tab.locate("f6")];
    const touch = await tab.fingers();
    await touch("touchStart", from);
    await tab.page.locator(".held").waitFor();
    await touch("touchMove", to);
    await touch("touchEnd");
    await eventually(async () => (await tab.moves()).at(-1) === "e5f6");
  },
  { hasTouch: true },
);

tabTest("the list of a very long game follows the position", async (tab) => {
  // Each side's counter walks a loop of its own. The loops have 24 and 23 cells, so they meet again only late.
  const rim = "a1 b1 c1 d1 e1 f2 g3 h4 i5 i6 i7 i8 i9 h9 g9 f9 e9 d8 c7 b6 a5 a4 a3 a2".split(" ");
  const inner = "b2 c2 d2 e2 f3 g4 h5 h6 h7 h8 g8 f8 e8 d7 c6 b5 c5 d5 e5 e4 d3 c3 b3".split(" ");
  const step = (loop, turn) => (turn > 0 ? loop[(turn - 1) % loop.length] : "") + loop[turn % loop.length];
  const moves = Array.from({ length: 1100 }, (_, ply) => step(ply % 2 ? inner : rim, ply >> 1));
  await tab.load(`startpos moves ${moves.join(" ")}`);
  await tab.current();
  assert.deepEqual(await tab.moves(), moves);
  const scrolled = () =>
    tab.page.$eval("#scroller", (list) => list.scrollTop / (list.scrollHeight - list.clientHeight));
  await eventually(async () => (await scrolled()) > 0.999);
  await tab.keys("Home");
  await eventually(async () => (await scrolled()) === 0);
});

tabTest("a click on another piece picks that up, and a second click puts it down", async (tab) => {
  await tab.load("startpos moves e5 a1 i9 a2");
  await tab.click("e5", "i9");
  assert.equal(await tab.count(".target.dot"), 3);
  await tab.click("i9");
  assert.deepEqual([await tab.count(".held"), (await tab.moves()).length], [0, 4]);
});

tabTest("with one stack picked up, another can still be dragged", async (tab) => {
  await tab.load('[Variant "babylon"] [FEN "a1,a2,b3,c3 w"] *');
  await tab.click("a1");
  await tab.drag(await tab.locate("b3"), await tab.locate("c3"));
  assert.deepEqual(await tab.moves(), ["b3c3"]);
});

tabTest("the board is played by keyboard alone", async (tab) => {
  await tab.load("startpos");
  await tab.keys("b", "Enter", "ArrowRight", "ArrowUp", "Enter", "Escape", "m");
  await tab.page.keyboard.type("E5-E4");
  await tab.keys("Enter");
  assert.deepEqual(await tab.moves(), ["e5", "f6", "e5e4"]);
  assert.equal(await tab.page.textContent("#announcer"), "White played e5e4. Black to move");
  await tab.page.keyboard.type("z9");
  await tab.keys("Enter");
  await tab.expectText("#message", "Illegal move 'z9' at ply 4: the board has no cell z9; nearest legal moves");
  await tab.keys("Escape", "Escape", "Home", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await tab.fen(), "5/6/7/8/4w4/8/7/6/5 b 14 15");
  await tab.keys("End", "t");
  assert.deepEqual(await tab.moves(), ["e5", "f6"]);
});

tabTest("the second click of a double click on Start plays nothing", async (tab) => {
  await tab.press("#new-game");
  await tab.page.selectOption("#setup-game", "quad");
  const [x, y] = await tab.middleOf("#setup-start");
  // The two clicks are stamped a moment apart, however slow the computer is.
  const mouse = await tab.context.newCDPSession(tab.page);
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      const timestamp = start + clickCount / 10;
      await mouse.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount, timestamp });
    }
    await tab.settle();
  }
  assert.deepEqual(await tab.moves(), []);
  await tab.page.mouse.click(x, y);
  await eventually(async () => (await tab.moves()).length > 0);
});

tabTest(
  "at phone width nothing overflows, and taps play",
  async (tab) => {
    await tab.newGame({ game: "diydraughts" });
    for (const name of ["b2", "b2", "a2"]) await tab.page.touchscreen.tap(...(await tab.locate(name)));
    await tab.page.tap("#end");
    await tab.keys("a");
    await tab.expectText("#lines span", "@");
    assert.deepEqual(await tab.moves(), ["T@b2+P@b2", "T@a2"]);
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.ok((await tab.page.locator("#board").boundingBox()).width >= 300);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true },
);

tabTest(
  "at phone width Load brings the board back into view",
  async (tab) => {
    await tab.page.fill("#fen", "startpos moves e5 d4");
    await tab.page.locator("#load").scrollIntoViewIfNeeded();
    assert.ok((await tab.page.locator("#board").boundingBox()).y < -100);
    await tab.page.tap("#load");
    await tab.page.waitForFunction(() => document.querySelector("#board").getBoundingClientRect().top > -1);
    assert.deepEqual(await tab.moves(), ["e5", "d4"]);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true },
);
