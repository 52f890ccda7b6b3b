// Zooming and panning a boardless game.

import assert from "node:assert/strict";
import { RECORDS, eventually, tabTest } from "./suite.js";

const ROW = "startpos moves @0+ B1+ C1+ D1+ E1+";

const boxOf = (tab, name) => tab.page.locator(`#cells [data-name=${name}]`).boundingBox();
const widthOf = async (tab, name) => (await boxOf(tab, name)).width;
const isNear = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]) < 2;

tabTest(
  "the wheel zooms about the pointer, a drag pans without a click, and a button shows everything",
  async (tab) => {
    await tab.newGame({ game: "trax" });
    await tab.load(ROW);
    const whole = await boxOf(tab, "B1");
    const [x, y] = await tab.locate("B0");
    await tab.page.mouse.move(x, y);
    await tab.page.mouse.wheel(0, -200);
    await eventually(async () => (await widthOf(tab, "B1")) > 1.3 * whole.width);
    assert.ok(isNear(await tab.locate("B0"), [x, y]));
    await tab.drag([x, y], [x + 60, y + 30]);
    assert.ok(isNear(await tab.locate("B0"), [x + 60, y + 30]));
    assert.equal(await tab.count("#choices button"), 0);
    await tab.press("#zoom-fit");
    assert.deepEqual(await boxOf(tab, "B1"), whole);
    await tab.keys("-");
    assert.ok((await widthOf(tab, "B1")) < whole.width);
  },
);

tabTest("a zoomed view keeps its scale, and follows a move that is made out of sight", async (tab) => {
  await tab.newGame({ game: "trax" });
  await tab.load(ROW);
  await tab.keys("+", "+", "+");
  const close = await widthOf(tab, "C1");
  await assert.rejects(tab.locate("F1"), /out of view/);
  await tab.page.fill("#typed-move", "F1+");
  await tab.keys("Enter");
  await tab.locate("F1");
  assert.ok(Math.abs((await widthOf(tab, "F1")) - close) < 1);
});

tabTest(
  "two fingers zoom, and play nothing",
  async (tab) => {
    await tab.newGame({ game: "hexnut" });
    const before = await widthOf(tab, "c3");
    const [x, y] = await tab.locate("c4");
    const touch = await tab.fingers();
    await touch("touchStart", [x, y]);
    await touch("touchStart", [x, y], [x + 60, y]);
    await touch("touchMove", [x - 20, y], [x + 80, y]);
    await touch("touchEnd");
    await eventually(async () => (await widthOf(tab, "c3")) > 1.5 * before);
    await tab.settle();
    assert.deepEqual(await tab.moves(), []);
  },
  { viewport: { width: 390, height: 800 }, hasTouch: true },
);

tabTest("a fixed board has no zoom", async (tab) => {
  assert.ok(!(await tab.page.isVisible("#zoom")));
});

async function swipeUp(tab, [x, y]) {
  const touch = await tab.fingers();
  await touch("touchStart", [x, y]);
  for (const distance of [20, 50, 90]) await touch("touchMove", [x, y - distance]);
  await touch("touchEnd");
}

tabTest(
  "on a phone a swipe on DIY Draughts scrolls the page, until a zoom makes it pan the large cells",
  async (tab) => {
    await tab.load(`[Variant "diydraughts"] ${RECORDS[3].moves.slice(0, 40).join(" ")} *`);
    const scrolled = () => tab.page.evaluate(() => scrollY);
    const corner = async () => {
      await tab.page.evaluate(() => scrollTo(0, 0));
      const { x, y } = await tab.page.locator("#board").boundingBox();
      return [x + 8, y + 200];
    };
    await tab.keys("+", "+");
    const before = await boxOf(tab, "d5");
    const [x, y] = await corner();
    const top = (await boxOf(tab, "d5")).y;
    assert.ok(before.width >= 44);
    await swipeUp(tab, [x, y]);
    await eventually(async () => (await boxOf(tab, "d5")).y < top - 50);
    assert.equal(await scrolled(), 0);
    await tab.keys("0");
    await swipeUp(tab, await corner());
    await eventually(async () => (await scrolled()) > 30);
    assert.equal((await tab.moves()).length, 40);
  },
  { viewport: { width: 390, height: 700 }, hasTouch: true },
);

tabTest(
  "a swipe on a fixed board scrolls the page, and drops no counter",
  async (tab) => {
    await swipeUp(tab, await tab.locate("e5"));
    await eventually(() => tab.page.evaluate(() => scrollY > 30));
    assert.deepEqual(await tab.moves(), []);
  },
  { viewport: { width: 390, height: 700 }, hasTouch: true },
);
