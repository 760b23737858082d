// A server on the fixtures, and Chromium to look at it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SGFKIT = process.env.SGFKIT ?? "target/debug/sgfkit";
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** In milliseconds, as long as Playwright waits. */
const PATIENCE = 30_000;

const GAMES = [
  "fixtures/page",
  "fixtures/manual/readme/games/counted.sgf",
  "fixtures/manual/mending/games/club.sgf",
  "fixtures/manual/review/games/club.sgf",
  "fixtures/manual/statistics/games",
];
export const IDS = {
  commented: 0,
  markup: 1,
  problem: 2,
  study: 3,
  problems: 4,
  counted: 5,
  miscopied: 6,
  reviewed: 7,
};
const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];
/** A scroll that is still under way would run into a test's next step. */
const NO_ANIMATION = "--disable-smooth-scrolling";

export async function serve(paths) {
  const child = spawn(SGFKIT, ["browse", ...paths, "--port", "0", "--no-open", "--quiet"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  assert.match(String(address), /^http:/);
  return { address, stop: () => (child.kill(), exited) };
}

let browser, server;

before(async () => {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  [browser, server] = await Promise.all([
    chromium.launch({ executablePath, args: [...OFFLINE_FLAGS, NO_ANIMATION] }),
    serve([...GAMES, "--keep-duplicates"]),
  ]);
});

after(() => Promise.all([browser?.close(), server?.stop()]));

/** A test in a fresh page. It also fails if a script throws, or the security policy blocks something. */
export function pageTest(name, run, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ baseURL: server.address, ...options });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    try {
      await run(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

const folder = mkdtempSync(join(tmpdir(), "sgfkit-page-"));
after(() => rmSync(folder, { recursive: true }));

/** The address of the page that `show` writes for a record. */
export function singleFile(record, ...flags) {
  const file = join(folder, "game.html");
  execFileSync(SGFKIT, ["show", record, "-o", file, ...flags]);
  return pathToFileURL(file).href;
}

/** Runs a test's steps with a server of its own, which has only this SGF. */
export async function withGames(sgf, run) {
  const file = join(folder, "games.sgf");
  writeFileSync(file, sgf);
  const { address, stop } = await serve([file, "--keep-duplicates"]);
  await run(address).finally(stop);
}

/** Holds back the answers to some requests until the function that it returns is called. */
export async function holdAnswers(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

/** Waits until an element with this selector has the text. */
export async function sees(page, selector, text) {
  await page
    .locator(selector, { hasText: text })
    .first()
    .waitFor()
    .catch(async () => {
      assert.fail(`${selector} has ${JSON.stringify(await page.locator(selector).allTextContents())}, and not ${text}`);
    });
}

/** Waits until so many elements have this selector. */
export async function counts(page, selector, number) {
  const [all, deadline] = [page.locator(selector), Date.now() + PATIENCE];
  // Both too few and too many may be a view that is still being drawn.
  while ((await all.count()) !== number) {
    assert.ok(Date.now() < deadline, `there are ${await all.count()} of ${selector}, and not ${number}`);
    await page.waitForTimeout(20);
  }
}

/** Where a column and a row of the board are on the screen. */
export async function onScreen(page, column, row) {
  await page.locator(".board .lines").waitFor({ state: "attached" });
  return page.locator(".board svg").evaluate(
    (svg, place) => {
      const { x, y } = new DOMPoint(...place).matrixTransform(svg.getScreenCTM());
      return [x, y];
    },
    [column, row],
  );
}

export async function clickPoint(page, column, row) {
  await page.mouse.click(...(await onScreen(page, column, row)));
}

/** As in `B 15 3`, sorted. */
export function stones(page, selector = ".stone:not(.ghost)") {
  const describe = (all) =>
    all.map((one) => `${one.classList[1]} ${one.getAttribute("cx")} ${one.getAttribute("cy")}`).sort();
  return page.locator(`.board ${selector}`).evaluateAll(describe);
}

export function pressButton(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}
