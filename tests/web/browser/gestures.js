// No gesture plays a move by accident. Each event is stamped with its time, so the computer's speed does not matter.

import assert from "node:assert/strict";
import { tabTest } from "./suite.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** White's ant can go to every cell round the hive. */
const HIVE = '[Variant "hive"] [FEN "bQ../bS1bG1./.wQwA1 w Base -"] *';
const ANT_IN_HAND = "#white-player [data-word=ant]";

const between = ([x, y], [toX, toY], share) => [x + (toX - x) * share, y + (toY - y) * share];
const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** Sends touch events, each as the milliseconds since the last, its type and a point for each finger. */
async function touches(tab, ...events) {
  // The fingers that are down belong to the session.
  const screen = (tab.screen ??= await tab.context.newCDPSession(tab.page));
  let timestamp = Date.now() / 1000;
  for (const [ms, type, ...points] of events) {
    timestamp += ms / 1000;
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  }
  await tab.page.evaluate(() => new Promise(requestAnimationFrame));
  await tab.settle();
}

/** One finger, which may wait at either end. */
function stroke(tab, from, to, { hold = 0, rest = 0 } = {}) {
  const moves = [0.4, 0.7, 1].map((share, step) => [step ? 20 : 20 + hold, "touchMove", between(from, to, share)]);
  return touches(tab, [0, "touchStart", from], ...moves, [10 + rest, "touchEnd"]);
}

const picked = (tab) => tab.count(".held, .hand[aria-pressed=true]");

async function expectNothing(tab) {
  assert.deepEqual([await tab.moves(), await picked(tab), await tab.count("#dragged *")], [[], 0, 0]);
}

/** Points just inside a piece's edge and just outside it, on the cell to its right. */
async function acrossEdge(tab, piece, beside, pixels) {
  const [own, next] = [await tab.locate(piece), await tab.locate(beside)];
  return [-1, 1].map((way) => between(own, next, 0.5 + (way * pixels) / 2 / apart(own, next)));
}

tabTest(
  "a tap or a click at a piece's edge that slips onto the next cell only picks the piece up",
  async (tab) => {
    await tab.load(HIVE);
    for (const [pixels, waits] of [
      [6, {}],
      [6, { hold: 400, rest: 400 }],
      [18, { hold: 400, rest: 400 }],
    ]) {
      await stroke(tab, ...(await acrossEdge(tab, "wA1", "/wA1", pixels)), waits);
      assert.deepEqual([await tab.moves(), await picked(tab)], [[], 1], `${pixels} pixels`);
      await tab.keys("Escape");
    }
    await tab.drag(...(await acrossEdge(tab, "wA1", "/wA1", 14)));
    assert.deepEqual([await tab.moves(), await picked(tab)], [[], 1]);
  },
  PHONE,
);

tabTest(
  "a flick from the tray plays nothing, and a drag that rests on its cell does",
  async (tab) => {
    await tab.load(HIVE);
    const way = [await tab.middleOf(ANT_IN_HAND), await tab.locate("/wA1")];
    await stroke(tab, ...way);
    await expectNothing(tab);
    await tab.expectText("#notice", "rest it on its cell");
    await stroke(tab, ...way, { rest: 200 });
    assert.match((await tab.moves()).join(), /^wA2 /);
  },
  PHONE,
);

tabTest(
  "a pan that starts on one's own piece moves the view, and a drag after a hold moves the piece",
  async (tab) => {
    await tab.load(HIVE);
    const [from, to] = [await tab.locate("wA1"), await tab.locate("/wQ")];
    await stroke(tab, from, to, { rest: 400 });
    await expectNothing(tab);
    assert.ok(apart(await tab.locate("wA1"), to) < 2);
    await stroke(tab, to, await tab.locate("/wA1"), { hold: 300 });
    assert.match((await tab.moves()).join(), /^wA1 /);
  },
  PHONE,
);

tabTest(
  "a swipe up from one's own piece scrolls the page",
  async (tab) => {
    await tab.load(HIVE);
    await tab.page.evaluate(() => scrollTo(0, 0));
    const [x, y] = await tab.locate("wA1");
    await stroke(tab, [x, y], [x, y - 90], { rest: 400 });
    await expectNothing(tab);
    assert.ok(await tab.page.evaluate(() => scrollY > 60));
  },
  PHONE,
);

for (const [game, piece, cell] of [
  [HIVE, "wA1", "/wA1"],
  ['[FEN "5/6/7/8/4w4/8/7/6/b4 w 14 14"] *', "e5", "f5"],
]) {
  tabTest(
    `a pinch that starts on ${piece} puts it back, and so does a flick`,
    async (tab) => {
      await tab.load(game);
      await stroke(tab, await tab.locate(piece), await tab.locate(cell));
      await expectNothing(tab);
      const [from, to] = [await tab.locate(piece), await tab.locate(cell)];
      const other = [from[0] - 60, from[1] - 60];
      await touches(tab, [0, "touchStart", from]);
      await tab.page.locator(".held").waitFor();
      await touches(tab, [0, "touchStart", from, other], [300, "touchMove", to, other], [300, "touchEnd"]);
      await expectNothing(tab);
    },
    PHONE,
  );
}

tabTest(
  "a flick along Trax's choices lays no tile",
  async (tab) => {
    await tab.newGame({ game: "trax" });
    await tab.page.touchscreen.tap(...(await tab.locate("@0")));
    const way = [await tab.middleOf("#choices :first-child:is(button)"), await tab.middleOf("#choices button + *")];
    await stroke(tab, ...way);
    assert.deepEqual(await tab.moves(), []);
    await stroke(tab, ...way, { rest: 200 });
    assert.deepEqual(await tab.moves(), ["@0/"]);
  },
  PHONE,
);

tabTest("a mouse button that is let go on another cell drops no counter", async (tab) => {
  await tab.newGame({});
  await tab.drag(await tab.locate("e5"), await tab.locate("g5"));
  await expectNothing(tab);
});

tabTest("where the ko bans one pivot, the page asks before it plays the other slide", async (tab) => {
  await tab.load('[Variant "hexnut-ko"] d4 d5 e6 e4e5 c4 c3c2:b2 e5d5 *');
  await tab.click("d4", "c4");
  await tab.expectText("#prompt", "The ko rule bans one pivot");
  const allowed = await tab.page.getAttribute("#cells [aria-disabled=false]", "data-name");
  await tab.click(allowed === "c3" ? "d5" : "c3");
  await tab.expectText("#notice", "By the ko rule");
  assert.equal((await tab.moves()).length, 7);
  await tab.click("c4", allowed);
  assert.equal((await tab.moves()).at(-1), `d4c4:${allowed}`);
});
