// The view that lists the games.

import { Asker } from "./api.js";
import { resultParts } from "./charts.js";
import { fill, html } from "./dom.js";
import { Filters, completeNames } from "./filters.js";
import { gameList } from "./game-list.js";
import { nothingFound } from "./nothing-found.js";
import { listQuestion } from "./state.js";
import { counted, grouped } from "./words.js";

/** @import { Listed, Overview, View } from "./types.js" */

/** @param {Overview} overview */
function unreadableRecords({ unreadable, unreadable_records: named }) {
  if (unreadable === 0) return null;
  const items = named.map(([file, cause]) => html("li", {}, html("strong", {}, file), `: ${cause}`));
  const more = unreadable > named.length && html("li", {}, "sgfkit validate names the others.");
  const summary = html("summary", {}, `${counted(unreadable, "record")} could not be read`);
  return html("details", { class: "unreadable" }, summary, html("ul", {}, items, more));
}

/** @implements {View} */
export class GamesView {
  #results = html("div", { class: "stack" });
  #asker = new Asker(this.#results, "Loading the games…");
  #overview;
  #filters;

  /** @param {Overview} overview */
  constructor(overview) {
    this.#overview = overview;
    this.#filters = new Filters(overview);
    this.element = html(
      "div",
      { class: "stack wide" },
      this.#filters.element,
      unreadableRecords(overview),
      this.#results,
    );
    document.title = "Games · sgfkit";
  }

  /** @param {URLSearchParams} parameters */
  async show(parameters) {
    this.#filters.show(parameters);
    /** @type {Listed | null} */
    const listed = await this.#asker.ask(...listQuestion("games", parameters, this.#overview));
    if (!listed) return;
    const { list, results, names } = listed;
    const { games } = this.#overview;
    const title = list.total === games ? counted(games, "game") : `${grouped(list.total)} of ${counted(games, "game")}`;
    const totals = list.total > 0 && resultParts(results, "won by Black", "by White").join(", ");
    fill(
      this.#results,
      html("div", { class: "spread" }, html("h1", {}, title), html("p", { class: "soft totals" }, totals)),
      list.total > 0 ? gameList(list, parameters) : nothingFound(names, this.#overview),
    );
    completeNames(names);
  }

  close() {
    this.#asker.stop();
  }
}
