// Small pictures of results and trends.

import { html, svg } from "./dom.js";
import { counted, grouped, percent } from "./words.js";

/** @import { Color, Results } from "./types.js" */

/** A win rate from fewer decided games is drawn faintly. */
const FEW_DECIDED = 20;
const MOST_YEAR_LABELS = 6;

/** @param {Results} results */
export function resultsInWords({ wins, losses, win_rate: rate }) {
  if (!rate) return "No game was decided";
  const interval = `${percent(rate.low)} to ${percent(rate.high)}`;
  return `won ${grouped(wins)} of ${counted(wins + losses, "decided game")}; the 95% interval is ${interval}`;
}

/**
 * Black's wins against White's.
 * @param {Results} results
 * @param {Color} side Whose results they are.
 */
export function winBar(results, side) {
  if (!results.win_rate) return html("span", { class: "soft", title: resultsInWords(results) }, "–");
  const black = Math.round(100 * (side === "B" ? results.win_rate.rate : 1 - results.win_rate.rate));
  const part = (/** @type {Color} */ color, /** @type {number} */ share) => {
    const made = html("span", { class: color }, share >= 22 && `${share}%`);
    made.style.width = `${share}%`;
    return made;
  };
  const title = `${side === "B" ? "Black" : "White"} ${resultsInWords(results)}`;
  const kind = results.wins + results.losses < FEW_DECIDED ? "win-bar unsure" : "win-bar";
  return html(
    "span",
    { class: kind, title, role: "img", "aria-label": title },
    part("B", black),
    part("W", 100 - black),
  );
}

/**
 * Adds up to all the games.
 * @param {Results} results
 * @param {string} won
 * @param {string} lost
 */
export function resultParts({ games, wins, losses, draws }, won, lost) {
  const other = games - wins - losses - draws;
  const parts = [`${grouped(wins)} ${won}`, `${grouped(losses)} ${lost}`];
  return [...parts, draws > 0 && `${grouped(draws)} drawn`, other > 0 && `${grouped(other)} without a result`].filter(
    (part) => part !== false,
  );
}

/**
 * @typedef {object} Bar
 * @property {number} value
 * @property {string} title
 * @property {number} year Its first.
 * @property {number} [part] So much of the value is drawn more strongly. It is all of it by default.
 * @property {boolean} [isThin] It rests on few games, so it is faint and does not set the scale.
 */

/** @param {Bar[]} bars */
function highestBar(bars) {
  const sound = bars.filter((bar) => !bar.isThin && bar.value > 0);
  return (sound.length > 0 ? sound : bars).reduce((highest, bar) => (bar.value >= highest.value ? bar : highest));
}

/**
 * Bars from left to right, scaled to the highest.
 * @param {Bar[]} bars
 * @param {string} label
 */
export function barChart(bars, label) {
  const highest = highestBar(bars).value || 1;
  const column = (/** @type {number} */ x, /** @type {number} */ value, /** @type {string} */ kind) => {
    const height = Math.min(1, value / highest);
    return svg("rect", { class: kind, x: x + 0.08, y: 1 - height, width: 0.84, height });
  };
  const drawn = bars.map(({ value, title, isThin, part = isThin ? 0 : value }, x) =>
    svg(
      "g",
      {},
      svg("title", {}, title),
      column(x, highest, "slot"),
      column(x, value, "whole"),
      column(x, part, "part"),
    ),
  );
  return svg(
    "svg",
    { class: "bars", viewBox: `0 0 ${bars.length} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    drawn,
  );
}

/**
 * A chart with its years, and the figures of the highest bar or of the one that is pointed at.
 * @param {Bar[]} bars
 * @param {string} caption
 */
export function yearChart(bars, caption) {
  const chart = barChart(bars, caption);
  const figures = html("span");
  const pick = (/** @type {Bar} */ picked) => {
    figures.textContent = picked.title;
    [...chart.children].forEach((drawn, index) => drawn.classList.toggle("picked", bars[index] === picked));
  };
  [...chart.children].forEach((drawn, index) => drawn.addEventListener("pointerenter", () => pick(bars[index])));
  pick(highestBar(bars));
  const span = bars[bars.length - 1].year - bars[0].year;
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((years) => span / years < MOST_YEAR_LABELS) ?? 1000;
  // A year that starts near the right edge would be cut off.
  const years = bars.map(({ year }, x) =>
    html("span", {}, year % step === 0 && x < 0.91 * bars.length && String(year)),
  );
  return html(
    "figure",
    { class: "years" },
    html("figcaption", { class: "spread soft" }, html("span", {}, caption), figures),
    chart,
    html("div", { class: "axis soft", "aria-hidden": "true" }, years),
  );
}
