// Links that hold a game or a position.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { Tab, dataFile, startServer } from "./harness.js";
import { SAMPLES, tabTest, textFile } from "./suite.js";

const fragmentOf = (link) => link.slice(link.indexOf("#"));
const holding = (fields) => `#game=${deflateSync(JSON.stringify(fields)).toString("base64url")}`;

async function shared(tab, choice = "#share-game") {
  await tab.press("#share");
  await tab.press(choice);
  const link = await tab.page.inputValue("#link");
  await tab.keys("Escape");
  return link;
}

tabTest("a link opens the game at its place, or the position, on another copy of the page", async (tab, _, context) => {
  const copy = await startServer();
  context.after(() => copy.stop());
  for (const { game, line, others } of SAMPLES) {
    await tab.load(`[Variant "${game}"] [White "Zoë"] ${line[0]} ${line[1]} {<b>good</b>} ${line[2]} *`);
    await tab.keys("Home", "ArrowRight");
    await tab.type(others[0]);
    const other = await Tab.open(tab.context.browser(), copy.url + fragmentOf(await shared(tab)), {
      staysInGallery: true,
    });
    assert.deepEqual([await other.pgn(), await other.current()], [await tab.pgn(), others[0]]);
    await other.load(await shared(tab, "#share-position"));
    assert.deepEqual([await other.fen(), await other.moves(), other.errors], [await tab.fen(), [], []]);
    await other.context.close();
  }
});

tabTest("a link of format 1 opens, only once under Recent, and a reload keeps what was played since", async (tab) => {
  const link = tab.page.url() + readFileSync(dataFile("web/link-1.txt"), "utf8").trim();
  await tab.load("startpos moves e5");
  const other = await tab.sibling(link);
  assert.deepEqual([await other.moves(), await other.current()], [["wS1", "bS1 wS1-", "wQ -wS1"], "bG1 wS1/"]);
  await other.page.close();
  await tab.page.goto(link);
  await tab.expectText("p.comment", "A comment");
  assert.equal((await tab.recent()).length, 2);
  await tab.keys("End");
  await tab.type("wQ -wS1");
  await tab.reload();
  assert.deepEqual([await tab.current(), (await tab.recent()).length], ["wQ -wS1", 2]);
});

tabTest("a link that is damaged, too long or too new gets its cause, and the game stays", async (tab) => {
  await tab.load("startpos moves e5 f6");
  const good = fragmentOf(await shared(tab));
  for (const [fragment, cause] of [
    [good.slice(0, -9), "damaged or cut short"],
    [good.slice(0, 30) + (good[30] === "A" ? "B" : "A") + good.slice(31), "damaged or cut short"],
    ["#game=%3Cimg%3E", "damaged or cut short"],
    ["#game=", "damaged or cut short"],
    [`#game=${"A".repeat(32_001)}`, "longer than any"],
    [holding({ format: 1, pgn: "e5 ".repeat(2 ** 19) }), "longer than any"],
    [holding({ format: 2 }), "a newer release"],
    [holding({ format: 1, pgn: 5 }), "it is damaged"],
    [holding({ format: 1, pgn: "" }), "holds no game"],
    [holding({ format: 1, pgn: "1. e5 e5 *" }), "illegal move"],
  ]) {
    const other = await tab.sibling(tab.page.url() + fragment);
    await other.expectText("#message", new RegExp(`The link cannot be opened: .*${cause}`));
    assert.deepEqual(await other.moves(), ["e5", "f6"]);
    await other.page.close();
  }
  assert.equal((await tab.recent()).length, 1);
});

tabTest(
  "of a game that is too long for a link, the position can still be copied",
  async (tab) => {
    const noise = createHash("shake256", { outputLength: 30_000 }).digest("hex");
    await tab.openFile(textFile("long.pgn", `1. e5 {${noise.replace(/.{60}/g, "$&\n")}} *`));
    await tab.press("#share");
    await tab.expectText("#link-error", "too long for a link");
    await tab.press("#share-position");
    await tab.press("#link-copy");
    await tab.expectText("#link-copy", "Copied");
    await tab.keys("Escape");
    await tab.keys("ControlOrMeta+v");
    assert.deepEqual([await tab.fen(), await tab.moves()], ["5/6/7/8/4w4/8/7/6/5 b 14 15", []]);
  },
  { permissions: ["clipboard-write"] },
);
