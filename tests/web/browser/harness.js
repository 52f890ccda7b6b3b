// Starts quintile-web and Chromium, and works the page as a player would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { serveFiles } from "./file-server.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PROGRAMS = resolve(process.env.QUINTILE_BIN ?? join(ROOT, "target/release"));
export const SITE = process.env.QUINTILE_SITE;
export const dataFile = (name) => join(ROOT, "tests/data", name);

export async function startServer(args = [], programs = PROGRAMS, anyPort = ["--port", "0"]) {
  const port = args.includes("--port") ? [] : anyPort;
  const stdio = ["ignore", "pipe", "inherit"];
  const env = { ...process.env, RUST_LOG: "error" };
  const child = spawn(join(programs, "quintile-web"), ["--no-open", ...port, ...args], { stdio, env });
  const exit = once(child, "exit");
  const failure = exit.then(() => Promise.reject(new Error("quintile-web ended")));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failure]);
  return { url, pid: child.pid, stop: (signal) => (child.kill(signal), exit) };
}

/** The form of the page that is being tested. */
export const startHost = () => (SITE ? serveFiles(SITE) : startServer());

function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find(existsSync);
}

export function startBrowser(flags = []) {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  if (!executablePath) throw new Error("install chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}

/** The ordinary Firefox, driven over WebDriver BiDi. Playwright 1.66 needs commands that Firefox ESR 153 lacks. */
export function startFirefox(downloadsPath) {
  const executablePath = onPath("firefox-esr", "firefox");
  if (!executablePath) throw new Error("install firefox-esr");
  return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath });
}

export async function eventually(holds) {
  for (const deadline = Date.now() + 30_000; !(await holds());) {
    assert.ok(Date.now() < deadline, `never true: ${holds}`);
    await sleep(20);
  }
}

/** Park and Miller's generator, as a function that picks an item. */
export function picker(seed) {
  let state = seed * 7919;
  return (items) => items[(state = (state * 48271) % 2147483647) % items.length];
}

function leaveGallery() {
  const gallery = document.getElementById("gallery");
  if (!gallery.open) return;
  gallery.close();
  return new Promise((go) => gallery.addEventListener("close", () => go()));
}

/** One tab. `errors` collects what reaches its console, and that of the tabs opened from it. */
export class Tab {
  /** A tab with storage of its own. It goes past the gallery, unless it `staysInGallery`. */
  static async open(browser, url, { staysInGallery, ...options } = {}, prepare = () => {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const tab = await Tab.#openIn(context, url, [], prepare);
    if (!staysInGallery) await tab.page.evaluate(leaveGallery);
    return tab;
  }

  static async #openIn(context, url, errors, prepare = () => {}) {
    const tab = Object.assign(new Tab(), { context, errors, page: await context.newPage() });
    tab.page.on("console", (message) => /error|warning/.test(message.type()) && errors.push(message.text()));
    tab.page.on("pageerror", (error) => errors.push(error.stack));
    await prepare(tab.page);
    await tab.page.goto(url);
    await tab.settle();
    return tab;
  }

  /** Another tab of the same browser. */
  sibling(url = this.page.url()) {
    return Tab.#openIn(this.context, url, this.errors);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Waits until every change asked for is on the page. */
  settle() {
    return this.page.evaluate(async () => {
      const deadline = Date.now() + 30_000;
      while (document.getElementById("board").ariaBusy !== "false") {
        if (Date.now() > deadline) {
          throw new Error(`the page stays busy: ${document.getElementById("message-text").textContent}`);
        }
        await new Promise((go) => setTimeout(go, 2));
      }
    });
  }

  /** Makes a request of the page's host. */
  ask(path, body) {
    return this.page.evaluate(
      async ([path, body]) => {
        const { ask } = await import(new URL("host/chosen.js", document.querySelector("script").src));
        return ask(path, body);
      },
      [path, body],
    );
  }

  /** The best line of each move that one engine makes for both sides, under these limits. */
  selfPlay(variant, plies, limits) {
    return this.page.evaluate(
      async ([variant, plies, limits]) => {
        const folder = document.querySelector("script").src;
        const { Engine } = await import(new URL("model/engine.js", folder));
        const { fetchView } = await import(new URL("model/api.js", folder));
        const [engine, game, lines] = [new Engine(), { variant, fen: null, moves: [] }, []];
        while (lines.length < plies && !(await fetchView(game, [])).ending) {
          const answer = await engine.search("Quintile", game, { skill: 20, lines: 1, movetime: 600_000, ...limits });
          const { text, score, nodes, nps } = answer.lines[0];
          lines.push({ move: answer.turn.name, text, score, nodes, nps });
          game.moves.push(answer.turn.name);
        }
        engine.close();
        return lines;
      },
      [variant, plies, limits],
    );
  }

  /** Waits until some element's text matches. */
  async expectText(selector, pattern) {
    await this.page.locator(selector).filter({ hasText: pattern }).first().waitFor();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  fen() {
    return this.page.inputValue("#fen");
  }

  moves() {
    return this.page.locator("#moves .pair .name").allTextContents();
  }

  /** The rows of side lines, each with a `>` for every level. */
  async sideLines() {
    const names = (row) => row.locator(".name").allTextContents();
    const describe = async (row) => [">".repeat(await row.getAttribute("data-depth")), ...(await names(row))].join(" ");
    return Promise.all((await this.page.locator("#moves .line").all()).map(describe));
  }

  current() {
    return this.page.textContent("[aria-current] .name");
  }

  async type(...moves) {
    for (const move of moves) {
      await this.page.fill("#typed-move", move);
      await this.keys("Enter");
    }
    await this.page.locator("#typed-move").blur();
  }

  /** The file that a click on this button saves. */
  async download(selector) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    return { name: download.suggestedFilename(), mimeType: "text/plain", buffer: readFileSync(await download.path()) };
  }

  async pgn() {
    return String((await this.download("#save")).buffer)
      .replace(/\s+/g, " ")
      .trim();
  }

  /** Opens the one recent game whose description matches. */
  async reopen(pattern) {
    await this.page.click("#show-recent");
    await this.page.locator("#recent-games .open").filter({ hasText: pattern }).click();
    await this.settle();
  }

  async recent() {
    await this.page.click("#show-recent");
    const games = await this.page.locator("#recent-games .open").allInnerTexts();
    await this.page.keyboard.press("Escape");
    return games;
  }

  async press(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async newGame({ game, variant, mode = "friend", side, level, time, clock, goesOn }) {
    const { page } = this;
    await this.press("#new-game");
    if (game) await page.selectOption("#setup-game", game);
    if (variant) await page.selectOption("#setup-variant", variant);
    await page.check(`[name=mode][value=${mode}]`);
    if (side) await page.check(`[name=side][value=${side}]`);
    await page.setChecked("#setup-clock", !!clock);
    if (clock?.minutes) await page.fill("#setup-minutes", String(clock.minutes));
    if (clock?.minutes) await page.fill("#setup-increment", String(clock.increment));
    if (goesOn) await page.check("#setup-continue");
    for (const seat of await page.locator(".seat:visible").all()) {
      if (level !== undefined) await seat.locator(".seat-skill").fill(String(level));
      if (time) await seat.locator(".seat-time").selectOption(String(time));
    }
    await this.press("#setup-start");
  }

  /** Loads text through the FEN box, and waits for the server's verdict on it. */
  async load(text) {
    await this.page.fill("#fen", text);
    await this.keys("Enter");
    await this.page.locator("#fen").blur();
  }

  async openFile(file) {
    await this.page.setInputFiles("#file", file);
    await this.settle();
  }

  /** Where a cell is on the screen, once the view is at rest. Of several with one name, one that can be clicked. */
  locate(name) {
    return this.locateBy(`[data-name=${JSON.stringify(name)}]`);
  }

  locateBy(selector) {
    return this.page.evaluate(async (selector) => {
      const board = document.getElementById("board");
      while (board.ariaBusy !== "false") await new Promise((go) => setTimeout(go, 2));
      await Promise.allSettled(
        document
          .getElementById("camera")
          .getAnimations()
          .map((glide) => glide.finished),
      );
      board.scrollIntoView({ block: "nearest" });
      const named = `#cells ${selector}`;
      const cell = document.querySelector(`${named}[aria-disabled=false]`) ?? document.querySelector(named);
      const [box, frame] = [cell.getBoundingClientRect(), board.getBoundingClientRect()];
      if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom) {
        throw new Error(`${selector} is out of view`);
      }
      return [box.x + box.width / 2, box.y + box.height / 2];
    }, selector);
  }

  async click(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.locate(name)));
    await this.settle();
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 2 });
    await mouse.up();
    await this.settle();
  }

  /** Gives a function that sends a touch event, such as `touchStart`, with a point for each finger. */
  async fingers() {
    const screen = await this.context.newCDPSession(this.page);
    return (type, ...points) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }

  async middleOf(selector) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async hover(name) {
    await this.page.mouse.move(...(await this.locate(name)));
  }

  /** Clicks any cell, piece or button that goes on with the turn. Gives whether there was one. */
  async clickAny(pick, device = (x, y) => this.page.mouse.click(x, y)) {
    const points = await this.page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const onBoard = all("#cells [aria-disabled=false], #end:not([hidden])");
      const inHand = document.getElementById("cancel").hidden ? all(".hand[aria-disabled=false]") : [];
      const choices = all("#choices button:not([aria-pressed])");
      const offered = choices.length > 0 ? choices : [...onBoard, ...inHand];
      document.getElementById("table").scrollIntoView({ block: "nearest" });
      return offered
        .map((it) => it.getBoundingClientRect())
        .map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
    });
    if (points.length > 0) await device(...pick(points));
    await this.settle();
    return points.length > 0;
  }

  /** Makes a move by clicking the cells that its name holds, and the button if the turn is then still open. */
  async clickMove(name) {
    const isOpen = () => this.page.evaluate(() => !document.getElementById("cancel").hidden);
    const cells = name.match(/[a-z]+\d+/g) ?? [];
    for (const [index, cell] of cells.entries()) {
      // A Hex Nut pivot is asked for only where there are two.
      if (index < 2 || (await isOpen())) await this.click(cell);
    }
    if (cells.length === 0 || (await isOpen())) await this.press("#end");
  }
}
