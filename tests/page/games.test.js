import assert from "node:assert/strict";
import { counts, pageTest, pressButton, sees, serve, withGames } from "./support.js";

const FIRST_ROW = ".game-list tbody tr:first-child";

pageTest("the list sorts, filters, and says when nothing passes", async (page) => {
  await page.goto("#/games");
  await sees(page, FIRST_ROW, "2026-04-01");
  await page.getByRole("link", { name: "Date" }).click();
  await sees(page, FIRST_ROW, "2019-04-06");
  await page.getByLabel("Player", { exact: true }).fill("teach");
  await page.keyboard.press("Enter");
  await sees(page, ".chip", "Player: Teacher");
  await counts(page, ".game-list tbody tr", 1);
  await pressButton(page, "More filters");
  await page.getByLabel("Winner").selectOption("black");
  await sees(page, ".empty", "No game passes these filters");
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await sees(page, FIRST_ROW, "2019-04-06");
  await page.getByLabel("Date from").fill("soon");
  await page.keyboard.press("Enter");
  await sees(page, ".failed", /date: .*soon/i);
  await page.getByLabel("Date from").fill("2019..2020");
  await page.keyboard.press("Enter");
  await page.waitForURL(/only-date=2019\.\.2020(&|$)/);
  await sees(page, FIRST_ROW, "20");
});

pageTest("a name opens that player's results and games", async (page) => {
  await page.goto("#/games?only-date=2019");
  await page.getByRole("link", { name: "alder", exact: true }).first().click();
  await sees(page, "h1", "alder");
  await sees(page, ".figure", "3 won, 0 lost");
  await page.getByTitle("The games against cedar").click();
  await counts(page, ".game-list tbody tr", 2);
  await page.getByRole("link", { name: "Openings as White" }).click();
  await sees(page, ".summary h1", /^1 game$/);
});

pageTest("a click after typing takes effect together with what was typed", async (page) => {
  await page.goto("#/games");
  await page.getByLabel("Date to").pressSequentially("2020");
  await page.getByRole("link", { name: "Date" }).click({ delay: 300 });
  await sees(page, "h1", /^8 of/);
  await sees(page, FIRST_ROW, "2019-04-06");
  await page.getByLabel("Date from").pressSequentially("2020");
  await page.getByRole("link", { name: "alder", exact: true }).first().click({ delay: 300 });
  await sees(page, "h1", "alder");
  await sees(page, ".chip", "Date: 2020");
});

pageTest("an event and a file lead to their games, and an invalid game says what is wrong", async (page) => {
  await page.goto("#/games");
  await page.getByRole("link", { name: "Teaching game" }).click();
  await sees(page, "h1", /^1 of/);
  await sees(page, ".totals", "0 won by Black, 1 by White");
  await page.goto("#/games?only-file=mending");
  await sees(page, ".fault", "White plays on a Black stone");
});

pageTest(
  "in a narrow window the names stay whole",
  (page) =>
    withGames("(;PB[Maximiliane Oberhausen]BR[9p]PW[Bartholomew Featherstone]WR[9p]EV[Cup];B[pd])", async (address) => {
      await page.goto(`${address}#/games`);
      await sees(page, FIRST_ROW, "Cup");
      const isCut = (cells) => cells.some((cell) => cell.scrollWidth > cell.clientWidth);
      assert.equal(await page.locator("td.black, td.white").evaluateAll(isCut), false);
    }),
  { viewport: { width: 900, height: 600 } },
);

pageTest("a long list has pages, and a stopped server is named", async (page) => {
  const server = await serve(["fixtures/findings", "fixtures/quirks"]);
  try {
    await page.goto(`${server.address}#/games`);
    await counts(page, ".game-list tbody tr:not(.fault)", 50);
    await pressButton(page, "Next page");
    await page.locator('[aria-label="Page"][value="2"]').waitFor();
  } finally {
    await server.stop();
  }
  await page.click("#explore-tab");
  await sees(page, "#stopped", "sgfkit has stopped");
  await sees(page, ".failed", "does not answer");
});
