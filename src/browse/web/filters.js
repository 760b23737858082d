// The filters, which are those of the command. The address has them as `only-...`.

import { amend, currentAddress, go } from "./address.js";
import { button, fill, html } from "./dom.js";
import { choiceField, listenToField, nameField, rangeField, textField } from "./filter-fields.js";
import { linkWithFilters } from "./state.js";
import { rulesName } from "./words.js";

/** @import { Names, Overview } from "./types.js" */

/**
 * Puts the whole name into the address where the server has found a player by a part of it.
 * @param {Names} names
 */
export function completeNames({ completed }) {
  if (Object.keys(completed).length > 0) amend(completed);
}

/**
 * On a player's page, a filter that names that player asks for no opponent.
 * @param {URLSearchParams} parameters
 * @param {string} filter
 */
export function namesOwnPlayer(parameters, filter) {
  return parameters.has("name") && parameters.get(filter)?.toLowerCase() === parameters.get("name")?.toLowerCase();
}

/** @param {string} size Such as `19` or `13x7`. */
export function sizeName(size) {
  return size.includes("x") ? size.replace("x", "×") : `${size}×${size}`;
}

export class Filters {
  #chips = html("div", { class: "row chips" });
  /** @type {Map<string, string>} What each field was last set to, so that no other change wipes what is being typed. */
  #shown = new Map();
  #fields;
  #overview;

  /**
   * @param {Overview} overview
   * @param {{ playerLabel?: string, hasBoard?: boolean }} options A view that has a board has its own menu of sizes.
   */
  constructor(overview, { playerLabel = "Player", hasBoard = false } = {}) {
    const named = (/** @type {string[]} */ values, /** @type {(value: string) => string} */ name) =>
      Object.fromEntries(values.map((value) => [value, name(value)]));
    const usual = [nameField("player", playerLabel), rangeField("date", "Date", ["From", "To"])];
    const others = [
      nameField("black", "Black"),
      nameField("white", "White"),
      textField("event", "Event"),
      textField("file", "File"),
      rangeField("rank", "Ranks", ["30k", "9p"]),
      choiceField("winner", "Winner", { black: "Black", white: "White" }),
      choiceField("ending", "Ending", {
        count: "Count",
        resignation: "Resignation",
        time: "Time",
        forfeit: "Forfeit",
        draw: "Draw",
        void: "No result",
      }),
      choiceField("handicap", "Handicap", { 0: "Even games", "1..": "Handicap games" }),
      textField("komi", "Komi", "6.5 or 5..7"),
      ...(hasBoard ? [] : [choiceField("size", "Board", named(overview.sizes, sizeName))]),
      choiceField("rules", "Rules", named(overview.rules, rulesName)),
      rangeField("moves", "Moves", ["", ""]),
      choiceField("verdict", "Record", { valid: "Valid", warning: "With a warning", invalid: "With an error" }),
    ];
    const more = html(
      "div",
      { class: "fields more", hidden: true },
      others.map((field) => field.element),
    );
    const toggle = button(
      "More filters",
      () => {
        more.hidden = !more.hidden;
        toggle.setAttribute("aria-expanded", String(!more.hidden));
      },
      { "aria-expanded": "false" },
    );
    this.#overview = overview;
    this.#fields = [...usual, ...others];
    this.#fields.forEach((field) => listenToField(field, (value) => this.#apply(field.name, value)));
    const first = html(
      "div",
      { class: "fields usual" },
      usual.map((field) => field.element),
      toggle,
    );
    this.element = html("section", { class: "filters", "aria-label": "Filters" }, first, more, this.#chips);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #apply(name, value) {
    if (value === (currentAddress().parameters.get(`only-${name}`) ?? "")) return;
    go(linkWithFilters({ [`only-${name}`]: value || null }, this.#overview));
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const chips = [];
    for (const { name, label, show, describe } of this.#fields) {
      const isOwn = name === "player" && namesOwnPlayer(parameters, "only-player");
      const value = (!isOwn && parameters.get(`only-${name}`)) || "";
      if (value !== this.#shown.get(name)) show(value);
      this.#shown.set(name, value);
      const text = `${label}: ${describe(value)}`;
      const attributes = { class: "chip", "aria-label": `Remove the filter ${text}`, "data-focus": "chip" };
      if (value) chips.push(button(`${text} ×`, () => this.#apply(name, ""), attributes));
    }
    fill(this.#chips, chips);
    this.#chips.hidden = chips.length === 0;
  }
}
