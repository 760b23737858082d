// The view of one player's results and games.

import { changed, currentAddress, linkHere, liveLink } from "./address.js";
import { Asker } from "./api.js";
import { resultParts, resultsInWords, yearChart } from "./charts.js";
import { fill, html, stoneIcon } from "./dom.js";
import { Filters, completeNames, namesOwnPlayer } from "./filters.js";
import { gameList, playerLink } from "./game-list.js";
import { nothingFound } from "./nothing-found.js";
import { EMPTY_BOARD, linkToView, listQuestion } from "./state.js";
import { counted, percent } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Listed, Overview, PlayerResults, Results, View } from "./types.js" */

/** Dates that lie further apart are mistakes, or those of two people. */
const LONGEST_CAREER = 100;

/**
 * @param {Child[]} label
 * @param {Results} results
 */
function figure(label, results) {
  return html(
    "div",
    { class: "card figure", title: resultsInWords(results) },
    html("span", { class: "soft" }, label),
    html("b", {}, results.win_rate ? percent(results.win_rate.rate) : "–"),
    html("span", {}, resultParts(results, "won", "lost").join(", ")),
  );
}

/** @param {PlayerResults["years"]} years */
function career(years) {
  if (years.length < 2) return null;
  const last = years[years.length - 1].year;
  const first = years.find(({ year }) => last - year < LONGEST_CAREER)?.year ?? last;
  const bars = Array.from({ length: last - first + 1 }, (_, index) => {
    const { games = 0, wins = 0 } = years.find(({ year }) => year === first + index)?.results ?? {};
    return {
      value: games,
      part: wins,
      year: first + index,
      title: `${first + index}: won ${wins} of ${counted(games, "game")}`,
    };
  });
  return html("div", { class: "card career" }, yearChart(bars, "Games, and those won"));
}

/** @param {PlayerResults["opponents"]} opponents */
function opponentList(opponents) {
  const item = (/** @type {PlayerResults["opponents"][number]} */ { name, results }) => {
    const games = () => linkHere({ "only-player": name, page: null });
    const record = liveLink(games, { title: `The games against ${name}` }, `${results.wins}–${results.losses}`);
    return html(
      "li",
      { class: "spread" },
      liveLink(() => playerLink(name), { dir: "auto" }, name),
      record,
    );
  };
  return html(
    "div",
    { class: "card opponents" },
    html("h2", {}, "Commonest opponents"),
    html("ul", {}, opponents.map(item)),
  );
}

/**
 * @param {string} name
 * @param {"Black" | "White"} color
 */
function openingsLink(name, color) {
  const [own, other] = color === "Black" ? ["only-black", "only-white"] : ["only-white", "only-black"];
  const target = () => {
    const isOther = namesOwnPlayer(currentAddress().parameters, other);
    return linkToView("explore", { ...EMPTY_BOARD, side: null, [own]: name, ...(isOther && { [other]: null }) });
  };
  return liveLink(target, { class: "button", "data-focus": color }, `Openings as ${color}`);
}

/** @implements {View} */
export class PlayerView {
  #heading = html("div", { class: "spread" });
  #results = html("div", { class: "player-results" });
  #games = html("div", { class: "stack" });
  #askers = [new Asker(this.#results, "Adding up the results…"), new Asker(this.#games, "Loading the games…")];
  #filters;
  #overview;

  /** @param {Overview} overview */
  constructor(overview) {
    this.#overview = overview;
    this.#filters = new Filters(overview, { playerLabel: "Opponent" });
    this.element = html(
      "div",
      { class: "stack wide" },
      this.#heading,
      this.#filters.element,
      this.#results,
      this.#games,
    );
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const name = parameters.get("name") ?? "";
    const [, question] = listQuestion("player", parameters, this.#overview);
    document.title = `${name} · sgfkit`;
    fill(
      this.#heading,
      html("h1", { dir: "auto" }, name),
      html("div", { class: "row" }, openingsLink(name, "Black"), openingsLink(name, "White")),
    );
    this.#filters.show(parameters);
    this.#showResults(changed(question, { page: null, sort: null }));
    this.#showGames(question);
  }

  /** @param {URLSearchParams} parameters */
  async #showResults(parameters) {
    /** @type {PlayerResults | null} */
    const results = await this.#askers[0].ask("player", parameters);
    if (!results) return;
    const cards = [
      figure([counted(results.all.games, "game")], results.all),
      figure([stoneIcon("B"), "As Black"], results.black),
      figure([stoneIcon("W"), "As White"], results.white),
      career(results.years),
      results.opponents.length > 0 && opponentList(results.opponents),
    ];
    fill(this.#results, results.all.games > 0 && cards);
  }

  /** @param {URLSearchParams} parameters */
  async #showGames(parameters) {
    /** @type {Listed | null} */
    const listed = await this.#askers[1].ask("games", parameters);
    if (!listed) return;
    const { list, names } = listed;
    fill(this.#games, list.total > 0 ? gameList(list, parameters) : nothingFound(names, this.#overview));
    completeNames(names);
  }

  close() {
    this.#askers.forEach((asker) => asker.stop());
  }
}
