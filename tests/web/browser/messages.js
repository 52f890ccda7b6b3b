// What the page says is true while it is shown: of the server, of engines, and of a game that waits.

import assert from "node:assert/strict";
import { join } from "node:path";
import { PROGRAMS, startServer } from "./harness.js";
import { eventually, forgiveLostRequests, mockEngine, tabTest } from "./suite.js";

const BUNDLED = ["--engine", `'${join(PROGRAMS, "quintile")}'`];
const portOf = (server) => new URL(server.url).port;

async function restart(server, context, args = []) {
  const again = await startServer(["--port", portOf(server), ...args]);
  context.after(() => again.stop());
  return again;
}

tabTest(
  "while the server is gone the page names the port to start it on, and then goes on by itself",
  async (tab, server, context) => {
    await tab.load("startpos moves e5");
    await tab.keys("a");
    await tab.expectText("#progress", "depth");
    await server.stop("SIGINT");
    await tab.expectText("#server-warning", `start it again with --port ${portOf(server)}`);
    await tab.click("f6");
    assert.ok(!(await tab.page.isVisible("#message")), "the engine is not blamed");
    await restart(server, context);
    await tab.page.locator("#server-warning").waitFor({ state: "hidden" });
    await tab.expectText("#progress", "depth");
    await tab.keys("a");
    await tab.click("f6");
    assert.deepEqual(await tab.moves(), ["e5", "f6"]);
    forgiveLostRequests(tab);
  },
  { args: [] },
);

tabTest("the message about an illegal move goes with the next action", async (tab) => {
  await tab.newGame({});
  for (const action of [() => tab.type("e5"), () => tab.click("f6"), () => tab.keys("ArrowLeft")]) {
    await tab.type("z9");
    await tab.expectText("#message", "Illegal move");
    await action();
    assert.ok(!(await tab.page.isVisible("#message")));
  }
});

const seated = mockEngine();
tabTest(
  "a seat stays with its engine when the server is started with others",
  async (tab, server, context) => {
    seated.onGo("echo bestmove i9");
    await server.stop();
    const second = await restart(server, context, [...BUNDLED, ...seated.args]);
    await tab.click("e5");
    await tab.expectText("#moves", "i9");
    await second.stop();
    await restart(server, context, BUNDLED);
    await tab.reload();
    await tab.click("e4");
    await tab.expectText("#message", "started without the engine '<img src=x> Mock'");
    await tab.expectText("#status", "Paused");
    assert.match(await tab.pgn(), /\[Black "<img src=x> Mock, level 8"\].* 1\. e5 i9 2\. e4 \*/);
    await tab.press('#offers :text("Change the players")');
    await tab.press("#setup-start");
    await tab.expectText("#black-player", "Quintile");
    await eventually(async () => (await tab.moves()).length === 4);
    forgiveLostRequests(tab);
  },
  { args: seated.args },
);

tabTest(
  "a reload that cuts off an engine's move does not pause the game",
  async (tab) => {
    // A page that is being unloaded sees its requests fail.
    await tab.page.route("**/api/view", (route) =>
      route.request().postDataJSON().ply === 2 ? route.abort() : route.fallback(),
    );
    await tab.click("e5");
    await tab.page.locator("#server-warning:not(:empty)").waitFor();
    await tab.page.goto("about:blank");
    await tab.page.unroute("**/api/view");
    await tab.page.goBack();
    await eventually(async () => (await tab.moves()).length === 2);
    forgiveLostRequests(tab);
  },
  { args: [] },
);

const mute = mockEngine();
tabTest(
  "analysis by an engine that is silent, or gives no score, ends with a message; a bare score is shown",
  async (tab) => {
    const onStop = "read -r _";
    for (const [script, place, text] of [
      ["exec sleep 100", "#message", "no score and no move"],
      [`${onStop}; echo bestmove e5`, "#message", "gives no scores. It would play e5"],
      ["echo info score cp 50; echo bestmove e5", "#score", "+0.50"],
    ]) {
      mute.onGo(script);
      await tab.keys("a");
      await tab.expectText(place, text);
      await tab.settle();
      assert.equal(await tab.page.isChecked("#analyse"), place === "#score");
    }
  },
  { args: [...mute.args, "--response-timeout", "2"] },
);
