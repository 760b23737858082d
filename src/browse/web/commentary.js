// What the record says at one node, and the buttons that lead on from it or back.

import { FITTING_LETTERS } from "./board-shapes.js";
import { button, fill, html } from "./dom.js";
import { pointName } from "./geometry.js";
import { colorName, moveInWords } from "./words.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Mistakes } from "./mistakes.js" */
/** @import { Problem } from "./problem.js" */

const MOST_BUTTONS = 50;

export class Commentary {
  #verdict = html("p", { class: "notice verdict", role: "status" });
  #comment = html("p", { class: "comment card", dir: "auto", tabindex: 0 });
  #branches = html("div", { class: "row branches" });
  elements = [this.#verdict, this.#branches, this.#comment];
  #node = -1;
  #tree;
  #goTo;
  #problem;
  #mistakes;
  #isGame;

  /**
   * @param {GameTree} tree
   * @param {(node: number) => void} goTo
   * @param {{ problem: Problem | null, mistakes: Mistakes | null, isGame: boolean }} parts
   */
  constructor(tree, goTo, { problem, mistakes, isGame }) {
    this.#tree = tree;
    this.#goTo = goTo;
    this.#problem = problem;
    this.#mistakes = mistakes;
    this.#isGame = isGame;
  }

  /**
   * @param {number} node
   * @param {boolean} hidesAnswers
   */
  show(node, hidesAnswers) {
    const { remarks = [], is_right: isRight, start } = this.#tree.nodes[node];
    const isEnd = this.#problem && start !== node && this.#tree.children[node].length === 0;
    const verdict = isRight === undefined ? isEnd && "This line ends here" : isRight ? "Right" : "Wrong";
    this.#verdict.textContent = [verdict, ...remarks].filter(Boolean).join(" · ");
    this.#verdict.hidden = !this.#verdict.textContent;
    this.#verdict.dataset.right = String(isRight);
    if (node !== this.#node) {
      this.#comment.textContent = this.#paragraphs(node).filter(Boolean).join("\n\n");
      this.#comment.hidden = false;
      this.#comment.scrollTop = 0;
      this.#comment.hidden = !this.#comment.textContent;
    }
    this.#node = node;
    const buttons = [this.#waysBack(node), hidesAnswers ? this.#answerButton(node) : this.#choices(node)].flat();
    fill(this.#branches, buttons);
    this.#branches.hidden = buttons.length === 0;
  }

  /** @param {number} node */
  #paragraphs(node) {
    const tree = this.#tree;
    const { comment, marks = [], changes, move, start } = tree.nodes[node];
    const path = tree.pathTo(node).slice(0, -1);
    // A record opens at its first stones, but its instructions may come before them.
    const isOpening =
      !move && changes.length > 0 && path.every((one) => !tree.nodes[one].move && tree.nodes[one].changes.length === 0);
    const before = isOpening || start === node ? path.map((one) => tree.nodes[one].comment) : [];
    const long = marks.filter(({ text = "" }) => [...text].length > FITTING_LETTERS);
    const labels = long.map(({ point, text }) => `${pointName(tree.board, point)}: ${text}`).join("\n");
    const answered = path.findLast((one) => tree.nodes[one].move);
    if (answered === undefined || this.#problem?.answerTo(answered) !== node || !tree.nodes[answered].comment) {
      return [...before, comment, labels];
    }
    const named = (/** @type {number} */ one) =>
      tree.nodes[one].comment && `${moveInWords(tree, one)}: ${tree.nodes[one].comment}`;
    return [named(answered), named(node), labels];
  }

  /**
   * @param {string} text
   * @param {number} node
   * @param {import("./dom.js").Attributes} attributes
   */
  #button(text, node, attributes = {}) {
    return button(text, () => this.#goTo(node), { "data-focus": "branch", ...attributes });
  }

  /** @param {number} node */
  #waysBack(node) {
    const [tree, problem] = [this.#tree, this.#problem];
    if (!problem) {
      const text = this.#isGame ? "Back to the game" : "Back to the main line";
      return tree.isInGame(node) ? [] : [this.#button(text, tree.forkFromGame(node))];
    }
    const start = problem.startOf(node);
    if (node > start) return [this.#button("Start again", start)];
    const index = problem.starts.indexOf(start);
    const first = Math.max(0, Math.min(index - MOST_BUTTONS / 2, problem.starts.length - MOST_BUTTONS));
    const near = problem.starts.length > 1 ? problem.starts.slice(first, first + MOST_BUTTONS) : [];
    return near.map((one, place) =>
      this.#button(`Problem ${first + place + 1}`, one, {
        "aria-pressed": String(one === start),
        "data-focus": `start-${one}`,
      }),
    );
  }

  /** @param {number} node */
  #answerButton(node) {
    const answer = this.#tree.nodes[node].comment ? this.#problem?.answerTo(node) : undefined;
    const color = answer !== undefined && this.#tree.nodes[answer].move?.color;
    return color ? [this.#button(`See ${colorName(color)}'s answer`, answer)] : [];
  }

  /** @param {number} node */
  #choices(node) {
    const tree = this.#tree;
    const children = tree.children[node].filter((child) => tree.nodes[child].start !== child);
    if (children.length < 2) return [];
    const labelled = tree.labelledChildren(node);
    const engines = this.#mistakes?.betterLine(children[0]);
    return children.slice(0, MOST_BUTTONS).map((child) => {
      const label = labelled.find((pair) => pair.child === child)?.label.text;
      const role = child === engines ? " (engine)" : this.#isGame && tree.isInGame(child) ? " (game)" : "";
      return this.#button(`${label ? `${label}: ` : ""}${moveInWords(tree, child)}${role}`, child);
    });
  }
}
