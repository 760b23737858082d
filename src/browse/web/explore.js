// The view on which a position is made and searched for.

import { amend, changed, go, linkHere } from "./address.js";
import { Asker, ask } from "./api.js";
import { Board } from "./board.js";
import { USUAL_ROWS, continuationHints, continuationTable } from "./continuations.js";
import { otherOrders, searchSummary, turnChoice } from "./continuations.js";
import { keyHelp } from "./controls.js";
import { button, failure, fill, html, toast } from "./dom.js";
import { CommandPanel } from "./explore-command.js";
import { lastMove, withStep } from "./explore-line.js";
import { scopeSwitches } from "./explore-scope.js";
import { ExploreTools } from "./explore-tools.js";
import { Filters, completeNames, sizeName } from "./filters.js";
import { gameList } from "./game-list.js";
import { around, isSamePoint, isWithin, pointKey, pointName } from "./geometry.js";
import { readRectangle, wholeBoard, writePoints } from "./geometry.js";
import { causeOfNoHit, nothingFound } from "./nothing-found.js";
import { EMPTY_BOARD, boardQuestion, boardSize, lineSteps, linkWithFilters, listQuestion } from "./state.js";

/** @import { Changes } from "./address.js" */
/** @import { Color, Found, Hint, Overview, Point, Position, Rectangle, View } from "./types.js" */

/** @type {[string, string][]} */
const EXPLORE_KEYS = [
  ["← →", "Step back or forward"],
  ["p b w a", "Play, place black, place white, or choose an area"],
  ["Esc", "Search the whole board"],
  ["Tab", "On the board, the arrows choose a point and Enter takes it"],
];

/** @implements {View} */
export class ExploreView {
  #parameters = new URLSearchParams();
  /** @type {Position | null} */
  #position = null;
  /** @type {Found | null} `null` until the search of this position has ended. */
  #found = null;
  /** @type {Hint[]} */
  #hints = [];
  /** @type {Point | null} The first corner of an area that is chosen by two clicks. */
  #corner = null;
  /** Each click waits for the position that the one before has made. */
  #clicks = Promise.resolve();
  #drawn = Promise.resolve();
  #board = new Board({
    click: (point) => this.#click(point),
    drag: (region) => this.#chooseArea(region),
    hover: (point) => this.#highlightRow(point),
  });
  #tools = new ExploreTools({
    step: (steps) => this.#queue(() => this.#step(steps)),
    clear: () => this.#queue(() => this.#change(EMPTY_BOARD)),
    toolChanged: () => {
      this.#corner = null;
      this.#drawBoard();
    },
  });
  #scope = html("div", { class: "row scope" });
  #command = new CommandPanel();
  #results = html("div", { class: "stack results" });
  #asker = new Asker(this.#results, "Searching…");
  #overview;
  #filters;

  /** @param {Overview} overview */
  constructor(overview) {
    this.#overview = overview;
    this.#filters = new Filters(overview, { hasBoard: true });
    const stage = html("div", { class: "stage" }, this.#board.element, this.#tools.element);
    const side = [this.#filters.element, this.#scope, this.#command.element, this.#results, keyHelp(EXPLORE_KEYS)];
    this.element = html("div", { class: "with-board explore" }, stage, html("div", { class: "side" }, side));
    this.keys = {
      ArrowLeft: () => this.#queue(() => this.#step(-1)),
      ArrowRight: () => this.#queue(() => this.#step(1)),
      Home: () => this.#queue(() => this.#step(-Infinity)),
      Escape: () => this.#chooseArea(null),
      p: () => this.#tools.choose("play"),
      b: () => this.#tools.choose("B"),
      w: () => this.#tools.choose("W"),
      a: () => this.#tools.choose("area"),
    };
    document.title = "Explore · sgfkit";
  }

  get #region() {
    return readRectangle(this.#parameters.get("region"));
  }

  get #rows() {
    return this.#parameters.has("all") ? Infinity : USUAL_ROWS;
  }

  /** @returns {Color} */
  get #toPlay() {
    const next = this.#parameters.get("next");
    return next === "B" || next === "W" ? next : (this.#position?.to_play ?? "B");
  }

  get #question() {
    return listQuestion("explore", this.#parameters, this.#overview)[1];
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const { all, shown } = lineSteps(parameters);
    this.#parameters = parameters;
    this.#found = null;
    this.#hints = [];
    this.#filters.show(parameters);
    this.#command.hideUnlessFor(this.#question);
    this.#tools.showSteps(shown.length, all.length);
    this.#drawn = this.#showPosition();
    this.#search();
  }

  close() {
    this.#asker.stop();
    this.#position = null;
    this.#parameters = new URLSearchParams();
  }

  async #showPosition() {
    const parameters = this.#parameters;
    /** @type {Position | null} The search fails for the same reason, and shows it. */
    const position = await ask("position", boardQuestion(parameters, this.#overview)).catch(() => null);
    if (parameters !== this.#parameters || !position) return;
    this.#position = position;
    this.#drawBoard();
    this.#showScope(position);
  }

  async #search() {
    const parameters = this.#parameters;
    /** @type {Found | null} */
    const found = await this.#asker.ask("explore", this.#question);
    await this.#drawn;
    if (parameters !== this.#parameters || !found || !this.#position) return;
    this.#found = found;
    this.#drawBoard();
    this.#showResults(found, this.#position);
    completeNames(found.names);
  }

  #drawBoard() {
    if (!this.#position) return;
    const { tool } = this.#tools;
    const region = this.#corner ? around([this.#corner]) : this.#region;
    // A finger cannot hit the points of a whole board on a phone, so there the area fills the picture.
    const isZoomed = tool !== "area" && matchMedia("(max-width: 36rem)").matches;
    const advice = this.#corner ? "Now the opposite corner" : "Drag, or choose two corners";
    this.#hints = this.#found && tool === "play" ? continuationHints(this.#found, this.#toPlay, this.#rows) : [];
    this.#board.element.classList.toggle("choosing", tool === "area");
    this.#board.advice.textContent = tool === "area" ? advice : "";
    this.#board.draw({
      board: this.#position.board,
      stones: this.#position.stones,
      region: isZoomed ? null : region,
      crop: isZoomed ? region : null,
      last: lastMove(this.#parameters),
      hints: this.#hints,
      ghost: { play: this.#toPlay, B: /** @type {Color} */ ("B"), W: /** @type {Color} */ ("W"), area: null }[tool],
    });
  }

  /** @param {Position} position */
  #showScope(position) {
    const corners = this.#region?.map((corner) => pointName(position.board, corner)).join("–");
    const area = corners
      ? button(`Area: ${corners} ×`, () => this.#chooseArea(null), {
          class: "chip",
          title: "Search the whole board (Esc)",
        })
      : html("span", { class: "soft for-mouse" }, "Drag to search an area");
    const switches = scopeSwitches(this.#parameters, position, this.#toPlay, (changes) => this.#change(changes));
    const copy = button("Copy pattern", () => this.#command.copy(this.#question), {
      title: "As a command that finds the same games",
      "data-focus": "copy",
    });
    fill(this.#scope, area, this.#sizeChoice(), copy, html("div", { class: "row switches" }, switches));
  }

  #sizeChoice() {
    const size = boardSize(this.#parameters, this.#overview);
    const sizes = [...new Set([...this.#overview.sizes, size])];
    if (sizes.length < 2) return null;
    const options = sizes.map((value) => html("option", { value, selected: value === size }, sizeName(value)));
    const select = html("select", { "aria-label": "Board", "data-focus": "size" }, options);
    select.addEventListener("change", () => go(linkWithFilters({ "only-size": select.value }, this.#overview)));
    return select;
  }

  /**
   * @param {Found} found
   * @param {Position} position
   */
  #showResults(found, position) {
    const [parameters, toPlay] = [this.#parameters, this.#toPlay];
    const turn = turnChoice(found, toPlay, (color) => amend({ next: color }));
    if (found.games === 0) {
      const nothing = nothingFound(found.names, this.#overview, causeOfNoHit(found, parameters));
      return fill(this.#results, html("section", { class: "card stack" }, nothing, otherOrders(found), turn));
    }
    const table = continuationTable(found, toPlay, position.board, this.#rows, {
      // A row goes on from the position that it was listed for, even if the next search is under way.
      play: (point) => this.#queue(() => this.#change(withStep(parameters, toPlay + writePoints([point]), "listed"))),
      hover: (point) => this.#board.highlight(point),
      showAll: () => amend({ all: 1 }),
    });
    const card = html(
      "section",
      { class: "card stack", "aria-label": "Continuations" },
      searchSummary(found),
      turn,
      table,
    );
    fill(this.#results, card, gameList(found.list, parameters));
  }

  /** @param {Point | null} point */
  #highlightRow(point) {
    for (const row of this.#results.querySelectorAll("tr[data-point]")) {
      row.classList.toggle("active", !!point && row.getAttribute("data-point") === String(pointKey(point)));
    }
  }

  /** @param {Changes} changes */
  #change(changes) {
    if (this.element.isConnected) go(linkHere({ ...changes, all: null, page: null }));
  }

  /** @param {number} steps */
  #step(steps) {
    const { all, shown } = lineSteps(this.#parameters);
    const at = Math.min(all.length, Math.max(0, shown.length + steps));
    if (at !== shown.length) amend({ at: at < all.length ? at : null, next: null, page: null });
  }

  /** @param {Rectangle | null} region */
  #chooseArea(region) {
    const whole = this.#position && writePoints(wholeBoard(this.#position.board));
    const written = region && writePoints(region);
    this.#queue(() => this.#change({ region: written === whole ? null : written, follow: null }));
    if (this.#tools.tool === "area") this.#tools.choose("play");
  }

  /** @param {() => Promise<void> | void} act */
  #queue(act) {
    this.#clicks = this.#clicks
      .then(() => this.#drawn)
      .then(act)
      .catch((error) => toast(failure(error).textContent ?? ""));
  }

  /** @param {Point} point */
  #click(point) {
    const { tool } = this.#tools;
    if (tool !== "area") {
      const isListed = this.#hints.some((hint) => isSamePoint(hint.point, point));
      return this.#queue(() => this.#put(tool, point, isListed));
    }
    if (this.#corner) return this.#chooseArea(around([this.#corner, point]));
    this.#corner = point;
    this.#drawBoard();
  }

  /**
   * The server says whether the step is legal.
   * @param {"play" | Color} tool
   * @param {Point} point
   * @param {boolean} isListed
   */
  async #put(tool, point, isListed) {
    const standing = this.#position?.stones.find((stone) => pointKey(stone) === pointKey(point))?.[2];
    const step = (tool === "play" ? this.#toPlay : standing === tool ? "e" : tool.toLowerCase()) + writePoints([point]);
    const isOutside = !!this.#region && !isWithin(this.#region, point);
    const changes = withStep(this.#parameters, step, isOutside ? "elsewhere" : isListed ? "listed" : "free");
    /** @type {Position} */
    const { illegal } = await ask("position", boardQuestion(changed(this.#parameters, changes), this.#overview));
    if (illegal && !isListed) return toast(illegal);
    this.#change(changes);
    if (isOutside) toast("That point is outside the area, so the search ignores it.");
  }
}
