// Who played a game, on what terms, and its record to download.

import { fill, html, stoneIcon } from "./dom.js";
import { colorName, counted, resultInWords, rulesName } from "./words.js";

/** @import { Color, Game, GameNode, GameSource } from "./types.js" */

/** @param {Game} game */
function fileName(game) {
  return game.file.split("/").at(-1) ?? "";
}

/** @param {Game} game */
export function gameTitle(game) {
  return game.black.name || game.white.name
    ? `${game.black.name || "Black"} – ${game.white.name || "White"}`
    : game.name || fileName(game);
}

/** @param {Game} game */
export function downloadRecord(game) {
  const href = URL.createObjectURL(new Blob([game.sgf ?? ""], { type: "application/x-go-sgf" }));
  const stem = fileName(game)
    .replace(/\.\w+(\.gz)?\b/, "")
    .replace(/[^\p{L}\p{N}_.-]+/gu, "-");
  html("a", { href, download: `${stem.replace(/^[-.]+|-$/g, "") || "game"}.sgf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {Game} game */
export function gameDetails(game) {
  const rows = [...game.details, ["File", game.file]];
  const terms = rows.flatMap(([label, text]) => [html("dt", {}, label), html("dd", { dir: "auto" }, text)]);
  return html("details", {}, html("summary", {}, "About this record"), html("dl", {}, terms));
}

export class GameHeader {
  element = html("header", { class: "game-header card" });
  #prisoners = [html("span", { class: "prisoners" }), html("span", { class: "prisoners" })];
  #task = html("h1");
  /** @type {HTMLElement[]} */
  #players = [];

  /**
   * @param {Game} game
   * @param {GameSource} source
   */
  constructor(game, source) {
    if (game.is_problem) {
      fill(this.element, this.#task, html("p", { class: "soft", dir: "auto" }, game.name || gameTitle(game)));
      return;
    }
    const player = (/** @type {Color} */ color, /** @type {number} */ index) => {
      const { name, rank } = color === "B" ? game.black : game.white;
      const href = name ? source.playerLink?.(name) : null;
      const named = html(href ? "a" : "span", { class: "name", href, dir: "auto" }, name || colorName(color));
      const who = html("span", { class: "who" }, named, " ", html("span", { class: "soft", dir: "auto" }, rank));
      return html("div", { class: "player" }, stoneIcon(color), who, this.#prisoners[index]);
    };
    this.#players = [player("B", 0), player("W", 1)];
    const terms = [
      game.handicap > 0 && counted(game.handicap, "handicap stone"),
      game.komi !== null && `Komi ${game.komi}`,
      `${rulesName(game.rules)} rules${game.rules_assumed ? " (assumed)" : ""}`,
    ];
    const occasion = [game.date, game.event].filter(Boolean).join(" · ");
    fill(
      this.element,
      game.name && !game.result
        ? html("h1", { dir: "auto" }, game.name)
        : html("h1", { class: "unseen" }, gameTitle(game)),
      this.#players,
      html("p", {}, game.result && html("strong", {}, resultInWords(game.result))),
      occasion && html("p", { class: "soft", dir: "auto" }, occasion),
      html("p", { class: "soft" }, terms.filter(Boolean).join(" · ")),
    );
  }

  /**
   * @param {GameNode} node
   * @param {Color | null} solver Of the problem that the node belongs to.
   */
  show(node, solver) {
    fill(
      this.#task,
      solver ? [stoneIcon(solver), `${colorName(solver)} to play`] : "The record does not say who is to play",
    );
    this.#players.forEach((player, index) => {
      player.classList.toggle("to-play", node.to_play === "BW"[index]);
      this.#prisoners[index].textContent = counted(node.captures[index], "prisoner");
    });
  }
}
