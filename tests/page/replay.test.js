import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { IDS, clickPoint, counts, pageTest, pressButton, sees, singleFile, stones, withGames } from "./support.js";

pageTest("keys, buttons and the slider go through moves, comments, markup and variations", async (page) => {
  await page.goto(`#/game?id=${IDS.commented}`);
  await sees(page, ".comment", "A short lesson.");
  await page.keyboard.press("End");
  await sees(page, ".player:has-text('Teacher')", "1 prisoner");
  await counts(page, ".board .stone", 7);
  await page.getByRole("slider").fill("3");
  await sees(page, ".comment", "Contact.");
  assert.deepEqual(await page.locator(".board .label").allTextContents(), ["A", "B"]);
  await counts(page, ".board .mark", 3);
  await clickPoint(page, 5, 7);
  await sees(page, ".comment", "The quiet answer.");
  await page.keyboard.press("ArrowUp");
  await sees(page, ".status", "4 / 8 White F4");
  await page.click('.variations [data-node="10"]');
  await pressButton(page, "Forward");
  await sees(page, ".status", "6 in a variation White F4");
  await page.waitForURL(/node=11/);
  await page.reload();
  await pressButton(page, "Back to the game");
  await sees(page, ".status", "3 / 8");
});

pageTest("the graph of the lead goes to a move, and only a judged game has one", async (page) => {
  await page.goto(`#/game?id=${IDS.commented}`);
  const { width } = await page.locator(".lead-graph svg").boundingBox();
  await page.click(".lead-graph svg", { position: { x: (width * 7) / 8, y: 10 } });
  await sees(page, ".status", "7 / 8");
  await sees(page, ".lead-graph", "White leads by 2.0 · Black's chance is 40%");
  await page.goto(`#/game?id=${IDS.counted}`);
  await sees(page, ".status", "0 / 42");
  await counts(page, ".lead-graph", 0);
});

pageTest("a position is explored as it is turned, and the record is downloaded", async (page) => {
  await page.goto(`#/game?id=${IDS.commented}&move=8`);
  await pressButton(page, "Turn");
  const shown = await stones(page);
  assert.ok(shown.includes("W 2 4"), "E3 goes to C5");
  const [download] = await Promise.all([page.waitForEvent("download"), pressButton(page, "Download")]);
  assert.equal(download.suggestedFilename(), "commented.sgf");
  assert.equal(
    readFileSync(await download.path(), "utf8").trim(),
    readFileSync("fixtures/page/commented.sgf", "utf8").trim(),
  );
  await page.click(".actions a");
  await sees(page, ".summary h1", /^1 game/);
  assert.deepEqual(await stones(page), shown);
});

pageTest("a finding and a proposal jump to their moves", async (page) => {
  await page.goto(`#/game?id=${IDS.miscopied}`);
  await page.click(".first-error button");
  await sees(page, ".status", "38 / 42");
  await page.click(".proposals button:has-text('belongs on F17')");
  await sees(page, ".status", "25 / 42");
  await counts(page, ".board .ring", 2);
});

pageTest("a dictionary shows its name, its labels on the buttons, and old markup", async (page) => {
  await page.goto(`#/game?id=${IDS.study}&move=1`);
  await sees(page, "h1", "A small joseki dictionary");
  assert.deepEqual(await page.locator(".branches button").allTextContents(), [
    "a: White R14",
    "b: White R17",
    "c: White passes",
  ]);
  await clickPoint(page, 9, 9);
  await sees(page, ".comment", "Elsewhere.");
  await pressButton(page, "Back to the main line");
  await page.getByRole("button", { name: "a: White R14" }).press("Enter");
  await sees(page, ".verdict", "Good move · Good for Black");
  assert.ok(await page.evaluate(() => !!document.activeElement.closest(".replay")));
  await counts(page, ".board .label", 2);
  await counts(page, ".board .dimmed", 4);
  await page.keyboard.press("ArrowRight");
  await sees(page, ".verdict", "Very bad move");
  await sees(page, ".board .label", "sente for Black");
});

pageTest("a long comment scrolls by the arrows, and the next starts at its top", (page) => {
  const text = "A line.\n".repeat(100);
  return withGames(`(;SZ[9](;B[ee]C[${text}];W[cc]C[More. ${text}])(;B[dd]))`, async (address) => {
    await page.goto(`${address}#/game?id=0&move=1`);
    await page.locator(".comment").press("ArrowDown");
    await page.waitForFunction(() => document.querySelector(".comment").scrollTop >= 20);
    await sees(page, ".status", "1 / 2 Black E5");
    await pressButton(page, "Forward");
    await sees(page, ".comment", "More.");
    assert.equal(await page.locator(".comment").evaluate((box) => box.scrollTop), 0);
  });
});

pageTest("a record's text stays text in every view and in a single file", async (page) => {
  const name = '<img src=x onerror="window.ran=1">';
  const file = singleFile("fixtures/page/markup-as-text.sgf");
  for (const address of [
    "#/games",
    `#/player?name=${encodeURIComponent(name)}`,
    "#/explore?only-size=9",
    `#/game?id=${IDS.markup}`,
    file,
  ]) {
    await page.goto("about:blank");
    await page.goto(address);
    await sees(page, "main", "</script><b>&amp;");
    await counts(page, "main :is(img, i, script, a[href^=javascript])", 0);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  }
  await sees(page, ".comment", "<script>window.ran=1</script>");
});

pageTest("a single file replays and counts with no server", async (page) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const file = singleFile("fixtures/manual/readme/games/counted.sgf", "--move", "5");
  await page.goto(file);
  await sees(page, ".status", "5 / 42");
  await page.keyboard.press("ArrowRight");
  await counts(page, ".board .stone", 6);
  await pressButton(page, "Count");
  await sees(page, ".count h2", "Black wins by 7.5");
  assert.equal(await page.evaluate(() => getComputedStyle(document.querySelector(".wood")).fill), "rgb(227, 189, 118)");
  assert.deepEqual(requests, [file]);
});
