// Random actions in two tabs, after which every line that a board ever showed can still be reached.
// QUINTILE_SEEDS="1 2 3" tries other runs.

import assert from "node:assert/strict";
import { picker } from "./harness.js";
import { SAMPLES, intercept, tabTest } from "./suite.js";

const ACTIONS = 80;
/** With QUINTILE_PLIES=500, each game is clicked to its end. */
const PLIES = Number(process.env.QUINTILE_PLIES ?? 3);

/** The last rule set of each game, which has the most options. */
async function gamesOf(tab) {
  const { games } = await tab.ask("setup");
  return [...new Map(games.map(({ game, name }) => [game, name])).values()];
}

async function makeMove(tab, pick, device) {
  while ((await tab.clickAny(pick, device)) && (await tab.page.isVisible("#cancel")));
}

async function pressAny(tab, selector, pick) {
  await pick(await tab.page.locator(selector).all())?.click();
  await tab.settle();
}

/** Each with how often it is done. */
const actionsOf = (pick) => [
  [12, (tab) => makeMove(tab, pick)],
  [5, (tab) => tab.keys(pick(["ArrowLeft", "ArrowLeft", "ArrowRight", "Home", "End", "ArrowDown"]))],
  [2, (tab) => tab.keys("t")],
  [2, (tab) => tab.keys("u")],
  [1, (tab) => pressAny(tab, "#moves button", pick)],
  [2, (tab) => tab.press(pick(["#promote", "#make-main"]))],
  [1, async (tab) => (await tab.count("[aria-current]")) && tab.keys("Delete", "u")],
  [1, (tab) => tab.press("#load")],
  [1, (tab) => tab.load(pick([...SAMPLES.map(({ game, line }) => `[Variant "${game}"] ${line.join(" ")} *`), "junk"]))],
  [1, async (tab) => tab.newGame({ game: pick(await gamesOf(tab)) })],
  [1, async (tab) => /to move/.test(await tab.page.textContent("#status")) && tab.newGame({ goesOn: true })],
  [1, (tab) => tab.reload()],
  [2, (tab) => tab.keys("g").then(() => pressAny(tab, "#recent-games .open, #recent-close", pick))],
];

const lineKey = ({ variant, fen }, moves) => [variant, fen, ...moves].join(" | ");

/** The lines of all the recent games, as Save all gives them. */
async function reachableLines(tab) {
  await tab.keys("g");
  const { buffer } = await tab.download("#recent-save");
  const { entries } = await tab.ask("file/hexquint/0", `${buffer.length}\n${buffer}`);
  return entries.flatMap(({ game, tree: { nodes } }) => {
    const paths = [];
    nodes.forEach(({ parent, move }, id) => paths.push(id === 0 ? [] : [...paths[parent], move]));
    return paths.map((moves) => lineKey(game, moves));
  });
}

for (const seed of (process.env.QUINTILE_SEEDS ?? "1").split(" ").map(Number)) {
  tabTest(`random actions lose no game (seed ${seed})`, async (first) => {
    const pick = picker(seed);
    const actions = actionsOf(pick).flatMap(([weight, action]) => Array(weight).fill(action));
    const shown = new Set();
    await intercept(first, "view", ({ game }) => {
      if (game.fen || game.moves.length > 0) shown.add(lineKey(game, game.moves));
    });
    await first.newGame({});
    const tabs = [first, await first.sibling()];
    for (let count = 1; count <= ACTIONS; count++) {
      await pick(actions)(pick(tabs));
      if (count % 20 > 0) continue;
      const [closed] = tabs.splice(pick([0, 1]), 1);
      await closed.page.close();
      tabs.push(await tabs[0].sibling());
    }

    const last = await tabs[0].sibling();
    await Promise.all(tabs.map((tab) => tab.page.close()));
    const reachable = new Set(await reachableLines(last));
    assert.ok(shown.size > 20, `only ${shown.size} lines were played`);
    assert.deepEqual(
      [...shown].filter((line) => !reachable.has(line)),
      [],
    );
    for (let row = 0; row < (await last.count("#recent-games li")); row++) {
      await last.press(`#recent-games .open >> nth=${row}`);
      assert.ok(await last.page.isHidden("#recent"), await last.page.textContent("#recent-error"));
      await last.keys("g");
    }
  });
}

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } };

for (const [by, options] of Object.entries({ mouse: {}, touch: PHONE })) {
  const deviceOf = ({ page }) =>
    by === "touch" ? (x, y) => page.touchscreen.tap(x, y) : (x, y) => page.mouse.click(x, y);

  tabTest(
    `every game is played by ${by}`,
    async (tab) => {
      const pick = picker(1);
      for (const game of process.env.QUINTILE_GAMES?.split(" ") ?? (await gamesOf(tab))) {
        await tab.load(`[Variant "${game}"] *`);
        for (let ply = 1; ply <= PLIES && (await tab.count("#status.over")) === 0; ply++) {
          await makeMove(tab, pick, deviceOf(tab));
          assert.equal((await tab.moves()).length, ply, game);
        }
      }
    },
    options,
  );

  tabTest(
    `a pentomino is turned and moved by ${by}, and laid only by the button`,
    async (tab) => {
      const press = async (point) => (await deviceOf(tab)(...(await point)), tab.settle());
      const shown = async () => {
        const cells = await tab.page.locator('#cells [aria-label*="black I"]').all();
        return (await Promise.all(cells.map((cell) => cell.getAttribute("data-name")))).sort().join("");
      };
      await tab.load('[Variant "pentup"] W@f6f7g7g8h8 *');
      await tab.keys("End");
      await press(tab.middleOf("#black-player .hand >> nth=1"));
      await press(tab.middleOf("#choices button >> nth=0"));
      await press(tab.locate("g7"));
      await tab.expectText("body", /same height/);
      await press(tab.locate("e7"));
      assert.equal(await shown(), "e5e6e7e8e9");
      await press(tab.locate("e5"));
      assert.equal(await shown(), "e3e4e5e6e7");
      await press(tab.middleOf("#choices button >> nth=1"));
      assert.equal(await shown(), "c5d5e5f5g5");
      assert.equal((await tab.moves()).length, 1);
      await press(tab.middleOf("#end"));
      assert.equal((await tab.moves())[1], "I@c5d5e5f5g5");
    },
    options,
  );
}
