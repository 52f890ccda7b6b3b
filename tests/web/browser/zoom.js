// Zooming and panning a boardless game.

import assert from "node:assert/strict";
import { eventually, tabTest } from "./suite.js";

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
