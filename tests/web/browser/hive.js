// Hive: hands, stacks and throws.

import assert from "node:assert/strict";
import { tabTest } from "./suite.js";

const WORDS = {
  Q: "queen",
  S: "spider",
  B: "beetle",
  G: "grasshopper",
  A: "ant",
  M: "mosquito",
  L: "ladybug",
  P: "pillbug",
};
/** The step from a piece, written X, to the cell that a mark beside it names. */
const STEPS = { X: [0, 0], "X-": [1, 0], "X/": [1, 1], "\\X": [0, 1], "-X": [-1, 0], "/X": [-1, -1], "X\\": [0, -1] };

/** It has every bug, a throw and a climb. */
const GAME = String.raw`wP; bM wP-; wQ \wP; bQ bM/; wB1 -wP; bG1 bQ-; wB1 wP; bS1 bG1-;
  wM /wB1; bG2 bS1\; wB1 bM; bB1 bS1-; wB2 wB1\; bA1 \bQ; wM wQ-; bA1 /wP;
  wM bQ; bS2 bG2-; bA1 wQ-; bB2 bB1/; wB1 bA1; bG3 bB1-; wB2 bM; bA2 \bB2;
  wG1 wB1/; bA3 bS1/; wA1 wB2\; bL bG3-; wA1 wG1-; bP bB2-; wB2 bM-`.split(/;\s*/);

const inHand = (piece) => `#${piece[0] === "w" ? "white" : "black"}-player [data-word=${WORDS[piece[1]]}]`;

async function spotOf(tab, piece) {
  const cell = tab.page.locator(`#cells [data-name=${piece}]`);
  return (await cell.count()) > 0 ? (await cell.getAttribute("id")).slice("cell-".length).split("_").map(Number) : null;
}

async function clickMove(tab, text) {
  const [piece, destination] = text.split(" ");
  const from = await spotOf(tab, piece);
  await (from ? tab.click(piece) : tab.press(inHand(piece)));
  if (!destination) return tab.click("centre");
  const [neighbour] = destination.match(/\w+/);
  // A move may name the piece that it uncovers.
  const [x, y] = (await spotOf(tab, neighbour)) ?? from;
  const [right, up] = STEPS[destination.replace(neighbour, "X")];
  await tab.page.mouse.click(...(await tab.locateBy(`#cell-${x + right}_${y + up}`)));
  await tab.settle();
}

tabTest("a whole game of Hive by mouse", async (tab) => {
  await tab.newGame({ game: "hive-mlp" });
  for (const text of GAME) await clickMove(tab, text);
  assert.deepEqual(await tab.moves(), GAME);
  assert.match(await tab.page.textContent("#status"), /^White wins: Black's queen is surrounded$/);
  assert.equal(await tab.count("[aria-disabled=false]:is(.hand, #cells *)"), 0);
});

tabTest(
  "a piece is picked from the hand, changed, put back and dragged, and the choice survives a reload",
  async (tab) => {
    await tab.newGame({ game: "hive" });
    const picked = () =>
      tab.page.locator(".hand[aria-pressed=true]").evaluateAll((all) => all.map((it) => it.dataset.word));
    await tab.page.mouse.click(...(await tab.middleOf(inHand("wQ"))));
    assert.deepEqual(await picked(), [], "the queen may not open the game");
    await tab.press(inHand("wA1"));
    await tab.press(inHand("wG1"));
    assert.deepEqual(await picked(), ["grasshopper"]);
    await tab.press(inHand("wG1"));
    assert.deepEqual(await picked(), []);
    await tab.drag(await tab.middleOf(inHand("wS1")), await tab.locate("centre"));
    await tab.drag(await tab.middleOf(inHand("bB1")), await tab.locate("wS1-"));
    await tab.page.reload();
    await tab.settle();
    assert.deepEqual(await tab.moves(), ["wS1", "bB1 wS1-"]);
    assert.equal(await tab.page.getAttribute(inHand("wS2"), "aria-label"), "1 spider in hand");
  },
);

tabTest("an enemy piece is thrown by dragging it", async (tab) => {
  await tab.newGame({ game: "hive-p" });
  await tab.load("bQbA1/wQwP w Base+P -");
  await tab.drag(await tab.locate("bA1"), await tab.locate("wP-"));
  assert.deepEqual(await tab.moves(), ["bA1 wP-"]);
  await tab.expectText("#prompt", "The black ant has just moved, and must rest");
});

tabTest(
  "a GameString is pasted into another game, a move is typed with its space, and a stack shows what it covers",
  async (tab) => {
    await tab.load(String.raw`Base+M;InProgress;White[4];wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wB1 \wS1;bM bQ-`);
    await tab.expectText("#title", "Hive (mosquito)");
    await tab.page.fill("#typed-move", "wb1 wq");
    await tab.keys("Enter");
    assert.equal((await tab.moves()).at(-1), "wB1 wQ");
    assert.equal(await tab.page.getAttribute("[data-name=wB1]", "aria-label"), "wB1, white beetle on white queen");
    await tab.hover("wB1");
    assert.equal(await tab.count(".fanned .piece"), 2);
  },
);

tabTest("Hive is played by keyboard alone, and a hint shows its piece", async (tab) => {
  await tab.newGame({ game: "hive" });
  await tab.page.focus(inHand("wA1"));
  await tab.keys("Enter");
  await tab.keys("b", "Enter");
  assert.deepEqual(await tab.moves(), ["wA1"]);
  await tab.keys("h");
  await tab.expectText("#hint-text", /^Hint: put a black [a-z]+ on the marked cell$/);
  assert.equal(await tab.count("#advice .piece.black"), 1);
});

tabTest(
  "on a phone both hands fit, and taps play",
  async (tab) => {
    await tab.newGame({ game: "hive-mlp" });
    await tab.page.tap(inHand("wP"));
    await tab.page.touchscreen.tap(...(await tab.locate("centre")));
    await tab.expectText("#moves", "wP");
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true },
);
