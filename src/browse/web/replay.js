// The view that replays one game, or sets one problem.

import { amend } from "./address.js";
import { Board } from "./board.js";
import { Commentary } from "./commentary.js";
import { enable, iconButton, keyHelp, press } from "./controls.js";
import { CountPanel } from "./count.js";
import { button, fill, html, toast } from "./dom.js";
import { errorNotice, findingsPanel } from "./findings.js";
import { GameHeader, downloadRecord, gameDetails, gameTitle } from "./game-header.js";
import { GameTree } from "./game-tree.js";
import { isSamePoint, pointKey, turnedFurther } from "./geometry.js";
import { LeadGraph, isJudged } from "./lead-graph.js";
import { Mistakes } from "./mistakes.js";
import { Problem } from "./problem.js";
import { countedScene, sceneAt, variationHints } from "./replay-scene.js";
import { Variations } from "./variations.js";
import { moveInWords } from "./words.js";

/** @import { Game, GameSource, Point, View } from "./types.js" */

const LONG_STEP = 10;

/** @type {[string, string][]} */
const REPLAY_KEYS = [
  ["← →", "One move back or on"],
  ["PgUp PgDn", "Ten moves"],
  ["Home End", "The start or the end"],
  ["↑ ↓", "Another variation"],
  ["m", "Back to the main line"],
  ["c", "Count"],
  ["n", "Move numbers"],
  ["t", "Turn the board"],
];

/** @implements {View} */
export class ReplayView {
  #parameters = new URLSearchParams();
  #node = 0;
  /** The line that the slider runs along. */
  #line = [0];
  #board = new Board({ click: (point) => this.#click(point) });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  #status = html("p", { class: "status", "aria-live": "polite" });
  #hit = html("p", { class: "notice spread" });
  #explore = html("a", { class: "button", title: "Search for this position (e)" }, "Explore");
  #backward = [
    iconButton("first", "Start", "Home", () => this.#step(-Infinity)),
    iconButton("rewind", "Ten moves back", "Page Up", () => this.#step(-LONG_STEP)),
    iconButton("back", "Back", "←", () => this.#step(-1)),
  ];
  #forward = [
    iconButton("forward", "Forward", "→", () => this.#step(1)),
    iconButton("skip", "Ten moves on", "Page Down", () => this.#step(LONG_STEP)),
    iconButton("last", "End", "End", () => this.#step(Infinity)),
  ];
  #toggles = {
    count: button("Count", () => this.#toggleCount(), { title: "Count the final position (c)" }),
    answers: button("Answers", () => this.#toggle("answers"), { title: "Show all the variations" }),
    numbers: button("Numbers", () => this.#toggle("numbers"), { title: "Number the moves (n)" }),
  };
  #game;
  #source;
  #tree;
  #problem;
  #mistakes;
  #commentary;
  /** A problem without moves is only a position, which can be counted like any other. */
  #isSolvable;
  #header;
  #counter;
  #variations;
  #graph;

  /**
   * @param {Game} game
   * @param {GameSource} source
   */
  constructor(game, source) {
    const tree = new GameTree(game);
    const goTo = (/** @type {number} */ node) => this.#goTo(node);
    this.#game = game;
    this.#source = source;
    this.#tree = tree;
    this.#isSolvable = game.is_problem && tree.nodes.some((node) => node.move);
    this.#problem = game.is_problem ? new Problem(tree) : null;
    const hasLosses = game.mistakes.length + game.other_drops.length > 0;
    this.#mistakes = hasLosses && !game.is_problem ? new Mistakes(tree, game, goTo) : null;
    this.#header = new GameHeader(game, source);
    this.#counter = new CountPanel(source, game.result, () => this.#drawBoard());
    this.#variations = tree.mainLine.length < tree.nodes.length ? new Variations(tree, goTo) : null;
    const isAnalysed = tree.mainLine.some((node) => isJudged(tree.nodes[node]));
    this.#graph = isAnalysed ? new LeadGraph(tree, this.#mistakes, goTo) : null;
    const isGame = isAnalysed || !!(game.result || game.black.name || game.white.name);
    this.#commentary = new Commentary(tree, goTo, {
      problem: this.#problem,
      mistakes: this.#mistakes,
      isGame: isGame && !game.is_problem,
    });
    this.#slider.addEventListener("input", () => goTo(this.#line[this.#slider.valueAsNumber]));
    this.element = this.#layOut();
    /** @type {Record<string, () => void>} */
    this.keys = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      PageUp: () => this.#step(-LONG_STEP),
      PageDown: () => this.#step(LONG_STEP),
      Home: () => this.#step(-Infinity),
      End: () => this.#step(Infinity),
      m: () => this.#returnToMainLine(),
      c: () => this.#toggleCount(),
      n: () => this.#toggle("numbers"),
      t: () => this.#turn(),
      e: () => this.#explore.click(),
      ...(this.#variations && { ArrowUp: () => this.#changeVariation(-1), ArrowDown: () => this.#changeVariation(1) }),
    };
    document.title = gameTitle(game);
  }

  #layOut() {
    const [game, source, toggles] = [this.#game, this.#source, this.#toggles];
    const noun = game.is_problem ? "problem" : "record";
    const neighbours = html("p", { class: "spread" });
    source.neighbours?.().then((links) => {
      const texts = [`← Previous ${noun}`, `Next ${noun} →`];
      fill(
        neighbours,
        links.map((href, index) => html("span", {}, href && html("a", { href }, texts[index]))),
      );
    });
    const actions = [
      this.#isSolvable ? toggles.answers : toggles.count,
      source.exploreLink && this.#explore,
      toggles.numbers,
      button("Turn", () => this.#turn(), { title: "Turn the board (t)" }),
      game.sgf !== null && button("Download", () => downloadRecord(game), { title: "Save the record as SGF" }),
    ];
    const stage = [
      this.#board.element,
      html(
        "div",
        { class: "steps" },
        html("div", { class: "joined" }, this.#backward, this.#forward),
        this.#slider,
        this.#status,
      ),
    ];
    const side = [
      errorNotice(game),
      this.#header.element,
      this.#hit,
      html("div", { class: "row actions" }, actions),
      this.#counter.element,
      this.#graph?.element,
      this.#mistakes?.notice,
      this.#variations?.element,
      ...this.#commentary.elements,
      this.#mistakes?.element,
      findingsPanel(game, source),
      gameDetails(game),
      keyHelp(source.exploreLink ? [...REPLAY_KEYS, ["e", "Explore from here"]] : REPLAY_KEYS),
      neighbours,
    ];
    return html(
      "div",
      { class: "with-board replay" },
      html("div", { class: "stage" }, stage),
      html("div", { class: "side" }, side),
    );
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const tree = this.#tree;
    const move = Number(parameters.get("move"));
    const opening = this.#isSolvable && move === 0 ? this.#problem?.starts[0] : undefined;
    const asked = parameters.has("node") ? Number(parameters.get("node")) : (opening ?? tree.afterMove(move));
    const isCounting = parameters.has("count");
    const node = isCounting ? tree.mainLine.length - 1 : tree.nodes[asked] ? asked : 0;
    this.#parameters = parameters;
    this.#node = node;
    this.#line = ((this.#hidesAnswers && this.#problem) || tree).lineThrough(node);
    Object.entries(this.#toggles).forEach(([name, toggle]) => press(toggle, parameters.has(name)));
    this.#counter.element.hidden = !isCounting;
    if (isCounting) this.#counter.show(parameters);
    this.#showPlace();
    this.#showHit();
    this.#showCommentary();
    this.#drawBoard();
  }

  close() {
    this.#problem?.cancelAnswer();
  }

  get #hidesAnswers() {
    return this.#isSolvable && !this.#parameters.has("answers");
  }

  #showPlace() {
    const [tree, node, line] = [this.#tree, this.#node, this.#line];
    const index = line.indexOf(node);
    const [number, last] = [node, line[line.length - 1]].map((one) => tree.nodes[one].number);
    const isAside = !this.#problem && !tree.isInGame(node);
    const place = this.#hidesAnswers ? String(number) : isAside ? `${number} in a variation` : `${number} / ${last}`;
    this.#slider.max = String(line.length - 1);
    this.#slider.value = String(index);
    this.#slider.setAttribute("aria-valuetext", `${number}, ${moveInWords(tree, node)}`);
    fill(this.#status, html("strong", {}, place), " ", html("span", { class: "soft" }, moveInWords(tree, node)));
    enable(this.#backward, index > 0);
    enable(this.#forward, index < line.length - 1);
    this.#header.show(tree.nodes[node], this.#problem?.solver(node) ?? null);
  }

  #showHit() {
    const parameters = this.#parameters;
    const swap = parameters.has("swapped") ? ", with the colours swapped" : "";
    const text = `Your position stands after move ${Number(parameters.get("hit"))}${swap}.`;
    const dismiss = () => amend({ hit: null, swapped: null, shape: null });
    this.#hit.hidden = !parameters.has("hit");
    fill(
      this.#hit,
      text,
      button("×", dismiss, { class: "plain", "aria-label": "Show the whole board", "data-focus": "hit" }),
    );
  }

  #showCommentary() {
    const [node, hidesAnswers] = [this.#node, this.#hidesAnswers];
    this.#commentary.show(node, hidesAnswers);
    for (const part of [this.#variations, this.#graph]) if (part) part.element.hidden = hidesAnswers;
    [this.#variations, this.#graph, this.#mistakes].forEach((part) => part?.show(node));
  }

  #drawBoard() {
    const [tree, node] = [this.#tree, this.#node];
    const own = sceneAt(tree, node, this.#parameters);
    const scene = { ...own, crop: this.#problem?.crop(node), ...(!own.wrong && this.#mistakes?.rings(node)) };
    const count = this.#parameters.has("count") && this.#counter.count;
    // Beside the ring of the engine's move, the next move's hints would look like more of its advice.
    const showsHints = this.#isSolvable ? !this.#hidesAnswers : tree.children[node].length > 1 && !scene.right;
    const ghost = this.#isSolvable && tree.children[node].length > 0 ? tree.nodes[node].to_play : null;
    this.#board.draw(
      count ? countedScene(scene, count) : { ...scene, ghost, hints: showsHints ? variationHints(tree, node) : [] },
    );
    const path = tree.pathTo(node).map((one) => tree.nodes[one]);
    const link = this.#source.exploreLink?.(path, scene.turn ?? 0, scene.region ?? scene.crop ?? null);
    if (link) this.#explore.href = link;
  }

  /** @param {number} node */
  #goTo(node) {
    this.#problem?.cancelAnswer();
    amend({ node, move: null, count: null, wrong: null, right: null });
  }

  /** @param {number} steps */
  #step(steps) {
    const line = this.#line;
    this.#goTo(line[Math.min(line.length - 1, Math.max(0, line.indexOf(this.#node) + steps))]);
  }

  /**
   * Takes another branch of the fork here, or else of the last one.
   * @param {number} step
   */
  #changeVariation(step) {
    const [tree, problem] = [this.#tree, this.#problem];
    if (problem && this.#hidesAnswers) {
      return this.#goTo(problem.starts[problem.starts.indexOf(problem.startOf(this.#node)) + step] ?? this.#node);
    }
    const from =
      tree.children[this.#node].length > 1 && tree.siblings(this.#node).length === 1
        ? tree.children[this.#node][0]
        : this.#node;
    const branch = tree.pathTo(from).findLast((node) => tree.siblings(node).length > 1) ?? from;
    const other = tree.siblings(branch)[tree.siblings(branch).indexOf(branch) + step];
    if (other !== undefined) this.#goTo(other);
  }

  #returnToMainLine() {
    this.#goTo(this.#problem?.startOf(this.#node) ?? this.#tree.forkFromGame(this.#node));
  }

  /** @param {string} name */
  #toggle(name) {
    amend({ [name]: this.#parameters.has(name) ? null : 1 });
  }

  #toggleCount() {
    if (!this.#isSolvable) this.#toggle("count");
  }

  #turn() {
    amend({ turn: turnedFurther(Number(this.#parameters.get("turn")) & 7) || null });
  }

  /** @param {Point} point */
  #click(point) {
    const tree = this.#tree;
    const standing = tree.stonesAfter(this.#node).find(({ stone }) => pointKey(stone) === pointKey(point));
    if (this.#parameters.has("count")) return standing && this.#counter.click(point);
    if (this.#problem && this.#hidesAnswers) return this.#solve(this.#problem, point, !!standing);
    const isThere = (/** @type {number} */ node) => isSamePoint(tree.nodes[node].move?.point, point);
    const labelled = tree.labelledChildren(this.#node).find(({ label }) => isSamePoint(label.point, point));
    const better = [this.#mistakes?.betterLine(this.#node) ?? []].flat().find(isThere);
    if (better === undefined && isSamePoint(this.#mistakes?.rings(this.#node).right, point)) {
      return toast("The record has no variation for the engine's move.");
    }
    // A stone leads to the move that played it, and an empty point to the next move there.
    const played = standing?.node ?? this.#line.slice(this.#line.indexOf(this.#node)).find(isThere);
    const node = better ?? tree.children[this.#node].find(isThere) ?? labelled?.child ?? played;
    if (node !== undefined) this.#goTo(node);
    else if (labelled || this.#isSolvable) toast("The record does not have that move.");
  }

  /**
   * @param {Problem} problem
   * @param {Point} point
   * @param {boolean} isOnStone
   */
  #solve(problem, point, isOnStone) {
    const tree = this.#tree;
    const answer = problem.answerTo(this.#node);
    const from = answer ?? Math.max(this.#node, problem.startOf(this.#node));
    const node = tree.nextMoves(from).find((next) => isSamePoint(tree.nodes[next].move?.point, point));
    if (node !== undefined) {
      this.#goTo(node);
      problem.answerSoon(node, (next) => this.#goTo(next));
    } else if (answer !== undefined) {
      this.#goTo(answer);
    } else if (!isOnStone) {
      toast("The record does not have that move.");
    }
  }
}
