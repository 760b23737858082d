// What a search found, and the list of what was played next.

import { linkHere, liveLink } from "./address.js";
import { barChart, winBar, yearChart } from "./charts.js";
import { button, html, stoneIcon } from "./dom.js";
import { pointKey, pointName } from "./geometry.js";
import { colorName, counted, grouped, percent } from "./words.js";

/** @import { BoardSize, Color, Continuation, Found, Hint, Period, Point } from "./types.js" */

const HINT_LETTERS = "abcdefghijkl";
/** So many are listed until the user asks for all. */
export const USUAL_ROWS = 8;
/** A share of fewer games says little. */
const FEW_GAMES = 20;

/**
 * The commonest first.
 * @param {Found} found
 * @param {Color} color
 */
export function continuationsOf(found, color) {
  return found.next.flatMap((next) =>
    next.point && next.color === color ? [{ ...next, color, point: next.point }] : [],
  );
}

/**
 * @param {Found} found
 * @param {Color} color
 * @param {number} most
 * @returns {Hint[]}
 */
export function continuationHints(found, color, most) {
  const rows = continuationsOf(found, color).slice(0, most);
  return rows.map(({ point, results }, index) => {
    const text = HINT_LETTERS[index] ?? "";
    return { point, color, text, weight: text ? Math.sqrt(results.games / rows[0].results.games) : -0.8 };
  });
}

/** @param {Period} period */
function periodName({ first, last }) {
  return first === last ? String(first) : `${first}–${last}`;
}

/**
 * The games that have the position, but did not get there by the moves that were followed.
 * @param {Found} found
 */
export function otherOrders({ games, in_any_order: all }) {
  if (all === null || all <= games) return null;
  const attributes = { class: "other-orders", title: "The games that have this position, however it arose" };
  return liveLink(() => linkHere({ follow: null, page: null }), attributes, `${grouped(all)} in any order`);
}

/** @param {Found} found */
export function searchSummary(found) {
  const { games, searched, periods } = found;
  const bars = periods.map((period) => {
    const value = period.games / Math.max(1, period.searched);
    const title = `${periodName(period)}: ${percent(value)}, ${grouped(period.games)} of ${grouped(period.searched)}`;
    return { value, title, year: period.first, isThin: period.searched < FEW_GAMES };
  });
  const share = html("span", {}, `${percent(games / searched)} of ${grouped(searched)}`);
  return html(
    "div",
    { class: "summary" },
    html("div", { class: "spread" }, html("h1", {}, counted(games, "game")), winBar(found.results, "B")),
    html("p", { class: "spread soft" }, share, otherOrders(found)),
    periods.length > 1 && yearChart(bars, "Share"),
  );
}

/**
 * @typedef {object} ContinuationActions
 * @property {(point: Point) => void} play
 * @property {(point: Point | null) => void} hover
 * @property {() => void} showAll
 */

/**
 * @param {Found} found
 * @param {Color} color
 * @param {BoardSize} board
 * @param {number} most
 * @param {ContinuationActions} actions
 */
export function continuationTable(found, color, board, most, actions) {
  const rows = continuationsOf(found, color);
  if (rows.length === 0)
    return html("p", { class: "state empty" }, `In none of these games did ${colorName(color)} play there next.`);
  const sum = (/** @type {(next: Continuation) => number} */ figure) =>
    rows.reduce((all, next) => all + figure(next), 0);
  const allGames = sum((next) => next.results.games);
  const allByPeriod = found.periods.map((_, index) => sum((next) => next.trend[index] ?? 0));
  const hasTrend = found.periods.length > 1;

  const trend = (/** @type {Continuation} */ next) => {
    const bars = found.periods.map((period, index) => {
      const [games, all] = [next.trend[index] ?? 0, allByPeriod[index]];
      const title = `${periodName(period)}: ${grouped(games)} of ${grouped(all)}`;
      return { value: games / Math.max(1, all), title, year: period.first, isThin: all < FEW_GAMES };
    });
    return barChart(bars, "Its share over the years");
  };
  const row = (/** @type {Continuation & { point: Point }} */ next, /** @type {number} */ index) => {
    const name = [html("span", { class: `letter ${color}` }, HINT_LETTERS[index]), pointName(board, next.point)];
    const isLate = next.tenukis > next.hits / 2;
    const late =
      isLate &&
      html("span", { class: "tag", title: `${percent(next.tenukis / next.hits)} came after moves elsewhere` }, "later");
    const made = html(
      "tr",
      { "data-point": pointKey(next.point) },
      html(
        "th",
        { scope: "row" },
        html("button", { type: "button", class: "plain", "data-focus": `next-${index}` }, name),
        late,
      ),
      html("td", { class: "number" }, grouped(next.results.games)),
      html("td", { class: "number soft share" }, percent(next.results.games / allGames)),
      html("td", { class: "wins" }, winBar(next.results, color)),
      hasTrend && html("td", { class: "trend" }, trend(next)),
    );
    // By the second click of a double click, another move may be in this row.
    made.addEventListener("click", ({ detail }) => detail < 2 && actions.play(next.point));
    for (const type of ["pointerenter", "focusin"]) made.addEventListener(type, () => actions.hover(next.point));
    for (const type of ["pointerleave", "focusout"]) made.addEventListener(type, () => actions.hover(null));
    return made;
  };
  const years = `${found.periods[0]?.first}–${found.periods.at(-1)?.last}`;
  const heading = html(
    "tr",
    {},
    html("th", { scope: "col" }, "Move"),
    html("th", { scope: "col", class: "number" }, "Games"),
    html("th", { scope: "col", class: "number share" }, "Share"),
    html("th", { scope: "col" }, "Wins"),
    hasTrend && html("th", { scope: "col", title: "Its share over the years" }, years),
  );
  const table = html(
    "table",
    { class: "continuations" },
    html("thead", {}, heading),
    html("tbody", {}, rows.slice(0, most).map(row)),
  );
  const more = rows.length > most && button(`Show all ${rows.length} moves`, actions.showAll, { class: "plain more" });
  return html("div", {}, table, more);
}

/**
 * Chooses whose continuations are listed, and so who plays next.
 * @param {Found | null} found
 * @param {Color} chosen
 * @param {(color: Color) => void} choose
 */
export function turnChoice(found, chosen, choose) {
  const choice = (/** @type {Color} */ color) => {
    const hits = found && continuationsOf(found, color).reduce((all, next) => all + next.hits, 0);
    const share =
      found && hits !== null && found.hits > 0 && html("span", { class: "soft" }, ` ${percent(hits / found.hits)}`);
    const attributes = { "aria-pressed": String(color === chosen), "data-focus": `turn-${color}` };
    return button([stoneIcon(color), `${colorName(color)} next`, share], () => choose(color), attributes);
  };
  return html("div", { class: "joined turn" }, choice("B"), choice("W"));
}
