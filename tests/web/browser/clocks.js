// Time controls. The page's time is moved by hand, so that no test depends on the computer's speed.

import assert from "node:assert/strict";
import { SITE, startServer } from "./harness.js";
import { SAMPLES, eventually, forgiveLostRequests, mockEngine, tabTest } from "./suite.js";

/** Makes the page's time stand still, but for `window.skipped`, and its timers ring soon so that it looks again. */
function stopTime() {
  window.skipped = 0;
  performance.now = () => 1 + window.skipped;
  const plain = setTimeout;
  window.setTimeout = (ring, ms) => plain(ring, Math.min(ms, 50));
}

const STILL = { prepare: (page) => page.context().addInitScript(stopTime) };
const skip = (tab, seconds) => tab.page.evaluate((ms) => (window.skipped += ms), 1000 * seconds);
const expectClocks = (tab, white, black) => tab.expectText("#clocks", new RegExp(`White ${white}\\s+Black ${black}`));

/** Lets time pass while the server runs. The page asks it only once at a time, so the first answer has then come. */
async function think(tab, seconds) {
  await skip(tab, seconds);
  // The static site answers at once, so a timer that is longer than the page's rings after that.
  if (SITE) await tab.page.evaluate(() => new Promise((go) => setInterval(go, 501)));
  else for (let asked = 0; asked < 3; asked++) await tab.page.waitForRequest("**/api/setup");
}

for (const { game, line } of SAMPLES) {
  tabTest(
    `${game}: clocks run, gain their increment, pause, outlast a reload and decide the game`,
    async (tab) => {
      await tab.newGame({ game, clock: { minutes: 1, increment: 2 } });
      await skip(tab, 10);
      await tab.type(line[0]);
      await think(tab, 5);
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

const MINUTE = { minutes: 1, increment: 0 };

tabTest(
  "our own engine plays by its clock",
  async (tab) => {
    await tab.newGame({ mode: "engine", side: "black", level: 20, clock: { minutes: 0.1, increment: 0 } });
    await tab.expectText("#status", "Black to move");
  },
  STILL,
);

tabTest(
  "the clock stops with the server, whether that ends or is suspended, and goes on with it",
  async (tab, server, context) => {
    const { port } = new URL(server.url);
    await tab.newGame({ clock: MINUTE });
    await think(tab, 10);
    await server.stop();
    await skip(tab, 100);
    await tab.expectText("#server-warning", "does not answer");
    await expectClocks(tab, "0:50", "1:00");
    const again = await startServer(["--port", port]);
    context.after(() => again.stop("SIGKILL"));
    await tab.page.locator("#white-clock.running").waitFor();
    await think(tab, 5);
    process.kill(again.pid, "SIGSTOP");
    await skip(tab, 100);
    await tab.expectText("#server-warning", "does not answer");
    process.kill(again.pid, "SIGCONT");
    await tab.page.locator("#white-clock.running").waitFor();
    await tab.type("e5");
    await expectClocks(tab, "0:45", "1:00");
    assert.deepEqual(await tab.moves(), ["e5"]);
    forgiveLostRequests(tab);
  },
  { ...STILL, args: [] },
);

tabTest(
  "a move's time is charged when its tab is closed, another game is opened, or another tab runs the clock",
  async (first) => {
    await first.newGame({ clock: MINUTE });
    await think(first, 5);
    await first.page.close();
    const tab = await first.sibling();
    await expectClocks(tab, "0:55", "1:00");
    await tab.type("e5");
    await think(tab, 10);
    await tab.newGame({ game: "trax" });
    await tab.reopen("1 move");
    await expectClocks(tab, "0:55", "0:50");

    const other = await tab.sibling();
    await other.press("#pause");
    await think(other, 20);
    await other.page.close();
    await eventually(() => tab.page.evaluate(() => /"ms":30000/.test(Object.values(localStorage))));
    await tab.press("#pause");
    await expectClocks(tab, "0:55", "0:30");
  },
  STILL,
);

tabTest(
  "a flag that falls while an earlier move is shown brings the result onto the board",
  async (tab) => {
    await tab.newGame({ clock: MINUTE });
    await tab.type("e5", "f6");
    await tab.keys("ArrowLeft");
    await skip(tab, 60);
    await tab.expectText("#status", "Black wins: White ran out of time");
    await expectClocks(tab, "0:00.0", "1:00");
  },
  STILL,
);

tabTest(
  "the clock of a game that another tab deleted stops, and the game stays deleted",
  async (tab) => {
    await tab.newGame({ clock: MINUTE });
    await tab.type("e5");
    const other = await tab.sibling();
    await other.keys("g");
    await other.press("#recent-games .delete");
    await tab.expectText("#status", "Paused");
    await tab.press("#pause");
    await skip(tab, 60);
    await tab.expectText("#status", "ran out of time");
    assert.deepEqual(await tab.recent(), []);
  },
  STILL,
);
