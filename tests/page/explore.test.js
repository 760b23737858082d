import assert from "node:assert/strict";
import { clickPoint, counts, onScreen, pageTest, pressButton, sees, stones } from "./support.js";

const STONE = ".board .stone:not(.ghost)";
const INVASION = "#/explore?line=BpdWqc&region=nasf";

pageTest("a continuation goes on, and Back and reload return to a position", async (page) => {
  await page.goto("");
  await sees(page, ".continuations tbody tr:first-child", "Q16");
  await page.click(".continuations tbody tr");
  await counts(page, STONE, 1);
  await clickPoint(page, 3, 15);
  await counts(page, STONE, 2);
  await page.goBack();
  await counts(page, STONE, 1);
  await page.goForward();
  await page.reload();
  await counts(page, STONE, 2);
  assert.deepEqual(await stones(page), ["B 15 3", "W 3 15"]);
  await page.keyboard.press("ArrowLeft");
  await counts(page, STONE, 1);
  await pressButton(page, "Forward");
  await counts(page, STONE, 2);
});

pageTest("the server captures and refuses, and placed stones come and go", async (page) => {
  await page.goto("");
  for (const [column, row] of [
    [1, 0],
    [0, 0],
    [0, 1],
    [0, 0],
  ])
    await clickPoint(page, column, row);
  await sees(page, ".toast", "suicide");
  assert.deepEqual(await stones(page), ["B 0 1", "B 1 0"]);
  await sees(page, ".empty", "No game has this position");
  await pressButton(page, "Place black stones");
  await clickPoint(page, 1, 0);
  await counts(page, STONE, 1);
});

pageTest(
  "a dragged area is searched and copied, and a game opens turned at its hit",
  async (page) => {
    await page.goto("#/explore?line=BpdWqc");
    await sees(page, ".empty", "No game has this position");
    await page.mouse.move(...(await onScreen(page, 13, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, 18, 5)), { steps: 3 });
    await page.mouse.up();
    await sees(page, ".scope", "O19–T14");
    await sees(page, ".continuations tbody tr:first-child", "R16");
    await pressButton(page, "Copy pattern");
    await sees(page, ".command", "sgfkit search --pattern - --to-play black --only-size 19 fixtures/page");
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /\$\$ \. \. \. O \. \. \|\n\$\$ \. \. X \. \. \. \|/,
    );

    await page.click('.game-list tr:has-text("2019-04-13") .result');
    await sees(page, ".notice", "after move 5, with the colours swapped");
    const corner = (await stones(page)).filter((stone) => / 1[3-8] [0-5]$/.test(stone));
    assert.deepEqual(corner, ["B 16 2", "W 15 3"]);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("in an area the last move counts, and so can one player's own moves", async (page) => {
  await page.goto("#/explore?line=WqcBpd&region=nasf");
  await sees(page, ".empty", "No game has this position");
  await page.getByLabel("Black played last").uncheck();
  await sees(page, ".summary h1", /^9 games/);
  await page.goto(`${INVASION}&only-player=alder`);
  await sees(page, ".summary h1", /^5 games/);
  await page.getByLabel("Only moves by alder").check();
  await sees(page, ".summary h1", /^3 games/);
  await page.getByLabel("That player's stones").selectOption("W");
  await sees(page, ".summary h1", /^2 games/);
});

pageTest(
  "the next record is the next hit, and Back returns to the same place in the list",
  async (page) => {
    await page.goto(INVASION);
    const links = page.locator(".game-list td.open a");
    await links.nth(2).scrollIntoViewIfNeeded();
    const third = await links.nth(2).getAttribute("href");
    const scrolled = await page.evaluate(() => scrollY);
    assert.ok(scrolled > 0);
    await links.nth(1).dispatchEvent("click");
    assert.equal(await page.getByRole("link", { name: "Next record" }).getAttribute("href"), third);
    await page.reload();
    assert.equal(await page.getByRole("link", { name: "Next record" }).getAttribute("href"), third);
    await page.goBack();
    await links.first().waitFor();
    assert.equal(await page.evaluate(() => scrollY), scrolled);
  },
  { viewport: { width: 1100, height: 400 } },
);

pageTest("filters apply to a search, and follow to the list of games", async (page) => {
  await page.goto(INVASION);
  await page.getByLabel("Date to").fill("2019");
  await page.keyboard.press("Enter");
  await sees(page, ".summary h1", /^3 games/);
  await page.click("#games-tab");
  await sees(page, "h1", /^4 of/);
});

pageTest("the keyboard alone plays a move and chooses an area", async (page) => {
  await page.goto("");
  await sees(page, ".summary", "games");
  await page.locator(".board svg").focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await counts(page, STONE, 1);
  assert.deepEqual(await stones(page), ["B 10 9"]);
  for (const key of ["a", "Enter", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".scope", "L10–M9");
  await page.keyboard.press("Escape");
  await counts(page, ".board .region", 0);
});

pageTest("a row's games are what a click gives, and a double click is one move", async (page) => {
  await page.goto("#/explore?region=jasj");
  for (const number of [1, 2, 3]) {
    const row = page.locator(".results:not([aria-busy]) .continuations tbody tr").first();
    const games = await row.locator(".number").first().textContent();
    await row.dblclick();
    await counts(page, STONE, number);
    await sees(page, ".results:not([aria-busy]) h1", new RegExp(`^${games} game`));
  }
  assert.equal((await stones(page)).length, 3);
});

pageTest("a move outside the area changes nothing, and a filter on Black keeps the colours", async (page) => {
  await page.goto(INVASION);
  const games = await page.locator(".summary h1").textContent();
  await clickPoint(page, 3, 15);
  await counts(page, STONE, 3);
  await sees(page, ".results:not([aria-busy]) h1", games);
  assert.ok(await page.getByLabel("White played last").isChecked());
  await page.goto(`${INVASION}&only-winner=black`);
  await sees(page, ".summary .win-bar .B", "100%");
  assert.ok(!(await page.getByLabel("Either colour").isChecked()));
});

pageTest("another size starts an empty board, and a removed stone's player moves again", async (page) => {
  await page.goto("#/explore?line=BpdWdp");
  await pressButton(page, "Place white stones");
  await clickPoint(page, 3, 15);
  await sees(page, ".turn [aria-pressed=true]", "White next");
  await page.getByLabel("Board", { exact: true }).selectOption("9");
  await counts(page, ".board .coordinates text", 4 * 9);
  await counts(page, STONE, 0);
});

pageTest("a search that finds nothing names the cause", async (page) => {
  await page.goto("#/explore?only-player=adler");
  await sees(page, ".empty", "No player is called “adler”. Did you mean alder?");
  await page.goto("#/explore?only-handicap=1..");
  await sees(page, ".empty", "No game passes these filters.");
});

pageTest("the banner of a failed request goes with the next answer", async (page) => {
  await page.goto("");
  await sees(page, ".summary", "games");
  await page.route(/api\/games/, (route) => route.abort());
  await page.click("#games-tab");
  await page.locator("#stopped").waitFor();
  await page.click("#explore-tab");
  await clickPoint(page, 3, 3);
  await page.locator("#stopped").waitFor({ state: "hidden" });
});
