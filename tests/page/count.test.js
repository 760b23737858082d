import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { IDS, clickPoint, counts, holdAnswers, pageTest, pressButton, sees, stones, withGames } from "./support.js";

pageTest("the count follows a clicked group and the komi", async (page) => {
  await page.goto(`#/game?id=${IDS.counted}`);
  await pressButton(page, "Count");
  await sees(page, ".count h2", "Black wins by 7.5");
  await counts(page, ".board .dead", 4);
  await page.getByLabel("Komi").fill("14,5");
  await sees(page, ".count h2", "White wins by 0.5");
  await sees(page, ".count", "The record says: Black wins by 7.5");
  await clickPoint(page, 6, 2);
  await sees(page, ".count", "your choice");
  assert.ok((await page.locator(".board .dead").count()) < 4);
  await pressButton(page, "Reset");
  await sees(page, ".count h2", "Black wins by 7.5");
});

/** What the panel and the board show once the count has come. */
async function shownCount(page) {
  await page.locator(".count [aria-live]:not([aria-busy]) table").waitFor();
  const squares = await Promise.all(["B", "W"].map((color) => page.locator(`.board .territory.${color}`).count()));
  const territory = await page.locator(".count tr:has-text('Territory') td").allTextContents();
  assert.deepEqual(territory.map(Number), squares);
  return { text: await page.locator(".count").innerText(), dead: await stones(page, ".dead") };
}

pageTest("the squares add up to the table, and a second click undoes the first", (page) =>
  withGames(readFileSync("fixtures/snapshots/three-defences.sgf"), async (address) => {
    await page.goto(`${address}#/game?id=0&count=1`);
    const own = await shownCount(page);
    const added = await stones(page, ".added");
    for (const defence of ["W 1 9", "B 4 1", "W 7 0"]) assert.ok(added.includes(defence), defence);
    const living = (await stones(page, ".stone:not(.dead)")).filter((_, index) => index % 20 === 0);
    for (const stone of [...own.dead.slice(0, 3), ...living]) {
      const point = stone.split(" ").slice(1).map(Number);
      await clickPoint(page, ...point);
      const chosen = await shownCount(page);
      assert.notEqual(chosen.dead.includes(stone), own.dead.includes(stone), stone);
      assert.doesNotMatch(chosen.text, /confidence/);
      await clickPoint(page, ...point);
      assert.deepEqual(await shownCount(page), own, stone);
    }
  }),
);

pageTest("a komi is used or refused, and no click is lost while the server is slow", async (page) => {
  await page.goto(`#/game?id=${IDS.counted}&count=1`);
  await page.getByLabel("Komi").fill("6.3");
  await sees(page, ".count", /Not counted.*6\.3/);
  await page.getByLabel("Komi").fill("5½");
  await sees(page, ".count h2", "Black wins by 8.5");
  const release = await holdAnswers(page, /api\/count/);
  await clickPoint(page, 6, 2);
  await clickPoint(page, 5, 6);
  release();
  const { dead } = await shownCount(page);
  assert.deepEqual(
    dead.filter((stone) => / (6 2|5 6)$/.test(stone)),
    [],
  );
});
