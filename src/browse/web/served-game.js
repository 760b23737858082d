// Fetches a game from the server, and replays it.

import { changed } from "./address.js";
import { Asker, ask } from "./api.js";
import { fill, html } from "./dom.js";
import { positionState } from "./explore-line.js";
import { gameLink, playerLink } from "./game-list.js";
import { ReplayView } from "./replay.js";
import { boardSize, linkToView, listQuestion } from "./state.js";

/** @import { Changes } from "./address.js" */
/** @import { Game, GamePage, Overview, View } from "./types.js" */

/** @implements {View} */
export class GameView {
  element = html("div");
  #asker = new Asker(this.element, "Opening the game…");
  #parameters = new URLSearchParams();
  /** @type {string | null} */
  #id = null;
  /** @type {ReplayView | null} */
  #replay = null;
  #overview;

  /** @param {Overview} overview */
  constructor(overview) {
    this.#overview = overview;
  }

  get keys() {
    return this.#replay?.keys;
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const id = parameters.get("id") ?? "0";
    this.#parameters = parameters;
    if (id === this.#id) this.#replay?.show(parameters);
    else this.#open(id);
  }

  /** @param {string} id */
  async #open(id) {
    this.close();
    this.#id = id;
    this.#replay = null;
    const question = new URLSearchParams({ id });
    /** @type {Game | null} */
    const game = await this.#asker.ask("game", question);
    if (!game) return;
    const exploreLink = (/** @type {Changes} */ state) => {
      const isSameBoard = state["only-size"] === boardSize(this.#parameters, this.#overview);
      return linkToView("explore", {
        ...state,
        ...(isSameBoard && { "only-size": this.#parameters.get("only-size") }),
      });
    };
    this.#replay = new ReplayView(game, {
      canRecount: true,
      count: (terms) => ask("count", changed(terms, { id })),
      proposals: () => ask("proposals", question),
      playerLink,
      exploreLink: (nodes, turn, region) => exploreLink(positionState(game.board, nodes, turn, region)),
      neighbours: () => Promise.all([-1, 1].map((step) => this.#neighbour(Number(id), step).catch(() => null))),
    });
    fill(this.element, this.#replay.element);
    this.#replay.show(this.#parameters);
  }

  /**
   * The link to the game before or after one, in the list that it was opened from or else in the input.
   * @param {number} id
   * @param {number} step
   */
  async #neighbour(id, step) {
    const [parameters, view] = [this.#parameters, this.#parameters.get("list")];
    if (!view) return id + step >= 0 && id + step < this.#overview.games ? linkToView("game", { id: id + step }) : null;
    /** @type {(changes: Changes) => Promise<GamePage>} */
    const listWith = async (changes) =>
      (await ask(...listQuestion(view, changed(parameters, changes), this.#overview))).list;
    const { rows, page, pages } = await listWith({});
    const index = rows.findIndex((row) => row.id === id);
    if (index >= 0 && rows[index + step]) return gameLink(rows[index + step], page);
    if (index < 0 || page + step < 1 || page + step > pages) return null;
    const beyond = (await listWith({ page: page + step })).rows;
    return gameLink(beyond[step > 0 ? 0 : beyond.length - 1], page + step);
  }

  close() {
    this.#asker.stop();
    this.#replay?.close();
  }
}
