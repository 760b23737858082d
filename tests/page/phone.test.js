import assert from "node:assert/strict";
import { IDS, PHONE, counts, onScreen, pageTest, sees } from "./support.js";

const STONE = ".board .stone:not(.ghost)";
const INVASION = "#/explore?line=BpdWqc&region=nasf";

async function assertOnScreen(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${selector} is from ${y} to ${y + height}`);
}

pageTest(
  "on a phone a tap plays, and no view is wider than the screen",
  async (page) => {
    await page.goto(INVASION);
    await sees(page, ".continuations", "R16");
    await page.touchscreen.tap(...(await onScreen(page, 16, 3)));
    await counts(page, STONE, 3);
    const views = [
      [INVASION, ".continuations"],
      ["#/games", ".game-list"],
      ["#/player?name=alder", ".opponents"],
      ["#/game?id=0", ".variations"],
    ];
    for (const [address, part] of views) {
      await page.goto(address);
      await page.locator(part).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, address);
    }
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(25, 24, 22)");
  },
  { ...PHONE, colorScheme: "dark" },
);

pageTest(
  "on a phone the board stays in view, whatever is tapped",
  async (page) => {
    const taps = [
      ["#/explore?region=jasj", ".continuations tbody tr >> nth=-1"],
      [`#/game?id=${IDS.reviewed}`, ".lead-graph svg"],
      [`#/game?id=${IDS.reviewed}`, ".mistakes button >> nth=-1"],
      [`#/game?id=${IDS.reviewed}&move=10`, ".branches button >> nth=-1"],
      [`#/game?id=${IDS.reviewed}`, '.variations [data-node="2"]'],
    ];
    for (const [address, target] of taps) {
      await page.goto(address);
      await page.tap(target);
      await assertOnScreen(page, ".board svg");
    }
  },
  PHONE,
);

pageTest(
  "a phone's first screen has the filters in force, the hint for an area, and a game's error",
  async (page) => {
    await page.goto("#/explore?only-player=alder");
    await page.getByRole("button", { name: "Area" }).tap();
    await assertOnScreen(page, "text=choose two corners");
    await assertOnScreen(page, ".chips");
    await page.goto(`#/game?id=${IDS.miscopied}`);
    await assertOnScreen(page, ".first-error");
  },
  PHONE,
);
