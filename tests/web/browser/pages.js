// The pages that `report` and `ratings` write, on a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PROGRAMS } from "./harness.js";
import { tabTest } from "./suite.js";

const NAMES = ["An engine with a long name, version 2.1.0-beta", "second", "third", "fourth"];

/** A round robin in which the first engine wins every game. */
function pageOf(command) {
  const games = NAMES.flatMap((white, at) =>
    NAMES.filter((black) => black !== white).map((black) => {
      const result = at === 0 ? "1-0" : black === NAMES[0] ? "0-1" : "1/2-1/2";
      return `[White "${white}"]\n[Black "${black}"]\n[Result "${result}"]\n\n${result}\n\n`;
    }),
  );
  const folder = mkdtempSync(join(tmpdir(), "quintile-pages-"));
  try {
    writeFileSync(join(folder, "all.pgn"), games.join("").repeat(5));
    const args = [command, join(folder, "all.pgn"), "--html", "-"];
    return execFileSync(join(PROGRAMS, "quintile-referee"), args, { encoding: "utf8", stdio: "pipe" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const command of ["report", "ratings"]) {
  tabTest(`the page of ${command} shows every rating at 390 px, and says where a table goes on`, async ({ page }) => {
    await page.goto("about:blank");
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await page.setContent(pageOf(command));
      await page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));
      const marks = await page.$$eval(".ranking .range", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      assert.equal(marks.filter((mark) => mark.width > 0 && mark.left > 0 && mark.right < width).length, NAMES.length);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      const tables = await page.$$eval(".cards .scroll", (all) =>
        all.map((it) => ({ isCut: it.scrollWidth > it.clientWidth, says: it.firstElementChild.checkVisibility() })),
      );
      assert.ok(tables.every(({ isCut, says }) => isCut === says));
      assert.equal(
        tables.some(({ isCut }) => isCut),
        width === 390,
      );
    }
  });
}
