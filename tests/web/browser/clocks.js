// Time controls. The page's time is moved by hand, so that no test depends on the computer's speed.

import assert from "node:assert/strict";
import { SAMPLES, eventually, mockEngine, tabTest } from "./suite.js";

/** Makes the page's time stand still, but for `window.skipped`, and its timers ring soon so that it looks again. */
function stopTime() {
  window.skipped = 0;
  performance.now = () => 1 + window.skipped;
  const plain = setTimeout;
  window.setTimeout = (ring, ms) => plain(ring, Math.min(ms, 50));
}

const STILL = { prepare: (page) => page.addInitScript(stopTime) };
const skip = (tab, seconds) => tab.page.evaluate((ms) => (window.skipped += ms), 1000 * seconds);
const expectClocks = (tab, white, black) => tab.expectText("#clocks", new RegExp(`White ${white}\\s+Black ${black}`));

for (const { game, line } of SAMPLES) {
  tabTest(
    `${game}: clocks run, gain their increment, pause, outlast a reload and decide the game`,
    async (tab) => {
      await tab.newGame({ game, clock: { minutes: 1, increment: 2 } });
      await skip(tab, 10);
      await tab.type(line[0]);
      await skip(tab, 5);
      await expectClocks(tab, "0:52", "0:55");
      await tab.press("#pause");
      await skip(tab, 100);
      await tab.press("#pause");
      await tab.reload();
      await tab.type(line[1]);
      await skip(tab, 45);
      await expectClocks(tab, "0:07.0", "0:57");
      await skip(tab, 7);
      await tab.expectText("#status", "Black wins: White ran out of time");
      await tab.type(line[2]);
      assert.deepEqual([await tab.moves(), await tab.sideLines()], [line.slice(0, 2), [`> ${line[2]}`]]);
      const pgn = await tab.pgn();
      assert.match(pgn, /\[Result "0-1"\].*\[TimeControl "60\+2"\] \[Termination "time forfeit"\].*\[%clk 0:00:52\]/);
      await tab.load(pgn);
      await tab.keys("End");
      await expectClocks(tab, "0:00.0", "0:57");
    },
    STILL,
  );
}

const slow = mockEngine();
tabTest(
  "an engine is told both clocks, and loses on time too",
  async (tab) => {
    slow.onGo("echo bestmove f6");
    await tab.newGame({ mode: "engine", side: "white", clock: { minutes: 1, increment: 1 } });
    await tab.click("e5");
    await tab.expectText("#moves", "f6");
    assert.match(slow.log(), /go p1time 60800 p2time 59800 p1inc 1000 p2inc 1000/);
    slow.onGo("exec sleep 100");
    await tab.click("a1");
    await skip(tab, 61);
    await tab.expectText("#status", "White wins: Black ran out of time");
    await eventually(() => slow.running() === 0);
  },
  { ...STILL, args: slow.args },
);
