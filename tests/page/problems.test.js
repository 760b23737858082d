import assert from "node:assert/strict";
import { IDS, clickPoint, counts, pageTest, pressButton, sees } from "./support.js";

pageTest("a problem is cropped, keeps its answers back, and replies", async (page) => {
  await page.goto(`#/game?id=${IDS.problem}`);
  await sees(page, "h1", "Black to play");
  await counts(page, ".board .coordinates text", 2 * (6 + 4));
  await counts(page, ".board .hint", 0);
  await clickPoint(page, 5, 18);
  await sees(page, ".toast", "does not have that move");
  await clickPoint(page, 0, 18);
  await sees(page, ".comment", "White lives.");
  await pressButton(page, "Start again");
  await pressButton(page, "Answers");
  await counts(page, ".board .hint", 2);
});

pageTest("a commented move waits to be read, and the line is judged", async (page) => {
  await page.clock.install();
  await page.goto(`#/game?id=${IDS.problems}`);
  await sees(page, ".comment", /Solve each corner.\s+Kill./);
  await clickPoint(page, 1, 18);
  await sees(page, ".comment", "The vital point.");
  await page.clock.runFor(2000);
  await sees(page, ".status", "1 Black B1");
  await pressButton(page, "See White's answer");
  await sees(page, ".comment", /The vital point.*White tries/s);
  await clickPoint(page, 2, 18);
  await sees(page, ".verdict", "Right");
});

pageTest("each problem of a record has its own player, and no key gives its answer away", async (page) => {
  await page.goto(`#/game?id=${IDS.problems}`);
  await pressButton(page, "Problem 2");
  await sees(page, "h1", "White to play");
  for (const key of ["ArrowRight", "End", "PageDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await page.locator(".board .stone:not(.ghost)").count(), 12);
  assert.ok(await page.locator(".variations").isHidden());
  await clickPoint(page, 18, 0);
  await sees(page, ".verdict", "Wrong");
  await pressButton(page, "Start again");
  await counts(page, ".board .stone:not(.ghost)", 12);
  await sees(page, "h1", "White to play");
});
