import assert from "node:assert/strict";
import { IDS, clickPoint, counts, pageTest, sees, singleFile, stones, withGames } from "./support.js";

const REVIEWED = `#/game?id=${IDS.reviewed}`;

/** `share` is of the graph's width. */
async function clickGraph(page, share) {
  const { width } = await page.locator(".lead-graph svg").boundingBox();
  await page.click(".lead-graph svg", { position: { x: width * share, y: 10 } });
}

pageTest("mistakes are marked and listed, with the loss and the engine's move on the board", async (page) => {
  for (const address of [REVIEWED, singleFile("fixtures/manual/review/games/club.sgf")]) {
    await page.goto(address);
    await counts(page, ".mistake-dot", 3);
    const row = page.locator(".mistakes li").nth(1);
    assert.match(await row.innerText(), /17 D8\s+loses 16.1 points\s+Engine: E4/);
    await row.scrollIntoViewIfNeeded();
    const { y } = await row.boundingBox();
    await row.click();
    await sees(page, ".mistake", "Black D8 loses 16.1 points. The engine's move is E4.");
    assert.deepEqual(await stones(page, ".ring"), ["right 4 5", "wrong 3 1"]);
    assert.ok(Math.abs((await row.boundingBox()).y - y) < 2, "the row stays under the pointer");
    await clickPoint(page, 4, 5);
    await sees(page, ".status", "17 in a variation Black E4");
  }
});

pageTest("a click on a dot opens that mistake, also beside a larger one", async (page) => {
  await page.setViewportSize({ width: 320, height: 900 });
  await page.goto(REVIEWED);
  await counts(page, ".mistake-dot", 3);
  for (const [index, move] of [11, 17, 18].entries()) {
    await page.locator(".lead-graph svg").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.locator(".mistake-dot").nth(index).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await sees(page, ".status", `${move} / 26`);
  }
});

pageTest("the engine's line is played through, and there is always a way back to the game", async (page) => {
  await page.goto(`${REVIEWED}&move=10`);
  await sees(page, ".branches", /Black H4 \(game\).*Black F4 \(engine\)/);
  await page.keyboard.press("ArrowRight");
  await page.getByRole("button", { name: "See its line" }).press("Enter");
  await sees(page, ".comment", "The engine's choice.");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Back to the game");
  await page.keyboard.press("End");
  await sees(page, ".status", "14 in a variation White C6");
  await page.keyboard.press("ArrowLeft");
  await clickGraph(page, 5 / 26);
  await sees(page, ".status", "5 / 26");
  await page.keyboard.press("End");
  await sees(page, ".status", "26 / 26");
});

pageTest("a large drop that is not listed still tells its loss", async (page) => {
  await page.goto(REVIEWED);
  await clickGraph(page, 16 / 26);
  await sees(page, ".mistake", "White C2 loses 12.1 points. The engine's move is E4.");
  await counts(page, ".mistakes [aria-current=true]", 0);
});

pageTest("in a long game a click near a drop goes to its mistake", (page) => {
  const move = (_, index) => {
    const point = String.fromCharCode(97 + (index % 19), 97 + Math.floor(index / 19) * 2);
    return `;${"BW"[index % 2]}[${point}]SBKV[50]SBKS[${index < 100 ? 0 : -20}]`;
  };
  return withGames(`(;SZ[19]${Array.from({ length: 180 }, move).join("")})`, async (address) => {
    await page.goto(`${address}#/game?id=0`);
    await clickGraph(page, 103 / 180);
    await sees(page, ".status", "101 / 180");
    await sees(page, ".mistake", /^Black F9 loses 20.0 points.$/);
  });
});
