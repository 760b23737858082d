// The mistakes that the record's analysis shows. The server says which they are.

import { button, fill, html, stoneIcon } from "./dom.js";
import { isSamePoint, pointName } from "./geometry.js";
import { counted, moveInWords, percent } from "./words.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Game, Mistake, Point, Scene } from "./types.js" */

/** @param {Mistake} mistake */
export function lossInWords({ loss, win_rate_loss: chance }) {
  if (loss !== null) return `loses ${loss.toFixed(1)} points`;
  return chance !== null ? `loses ${percent(chance)} of the chance to win` : "is marked as bad";
}

export class Mistakes {
  /** What is said of the move that is shown, if it is one. */
  notice = html("div", { class: "notice mistake row", role: "status" });
  #rows;
  #tree;
  #goTo;

  /**
   * @param {GameTree} tree
   * @param {Game} game
   * @param {(node: number) => void} goTo
   */
  constructor(tree, { mistakes: listed, other_drops: others }, goTo) {
    this.#tree = tree;
    this.#goTo = goTo;
    this.listed = listed;
    this.all = [...listed, ...others];
    this.#rows = listed.map((mistake) => this.#row(mistake));
    const list = html(
      "ol",
      {},
      this.#rows.map((row) => html("li", {}, row)),
    );
    const summary = html("summary", {}, counted(listed.length, "mistake"));
    this.element = html("details", { class: "mistakes", open: true, hidden: listed.length === 0 }, summary, list);
  }

  /** @param {Mistake} mistake */
  #row(mistake) {
    const { move, number } = this.#tree.nodes[mistake.node];
    const cells = [
      html("span", {}, move && stoneIcon(move.color), ` ${number} `, this.#name(move?.point ?? null)),
      html("span", {}, lossInWords(mistake)),
      html("span", { class: "soft" }, mistake.line.length > 0 && `Engine: ${this.#name(mistake.line[0])}`),
    ];
    const open = () => {
      // The text above the list changes with the move, and the row is to stay under the pointer.
      const { top } = row.getBoundingClientRect();
      this.#goTo(mistake.node);
      scrollBy(0, row.getBoundingClientRect().top - top);
    };
    const row = button(cells, open, { class: "plain" });
    return row;
  }

  /** @param {Point | null} point */
  #name(point) {
    return point ? pointName(this.#tree.board, point) : "pass";
  }

  /** @param {number} node */
  at(node) {
    return this.all.find((mistake) => mistake.node === node);
  }

  /**
   * @param {number} node
   * @param {Point | null | undefined} point `null` is a pass.
   */
  #plays(node, point) {
    const { move } = this.#tree.nodes[node];
    return !!move && (point === null ? move.is_pass : isSamePoint(move.point, point));
  }

  /**
   * The variation that starts with the engine's move in place of this node's, if the record has one.
   * @param {number} node
   */
  betterLine(node) {
    const [best] = this.at(node)?.line ?? [];
    if (best === undefined) return undefined;
    return this.#tree.siblings(node).findLast((other) => other !== node && this.#plays(other, best));
  }

  /**
   * @param {number} node
   * @returns {Partial<Scene>}
   */
  rings(node) {
    const mistake = this.at(node);
    if (!mistake || this.#plays(node, mistake.line[0])) return {};
    return { wrong: this.#tree.nodes[node].move?.point, right: mistake.line[0] };
  }

  /** @param {number} node */
  show(node) {
    const [mistake, better] = [this.at(node), this.betterLine(node)];
    this.#rows.forEach((row, index) => row.setAttribute("aria-current", String(this.listed[index] === mistake)));
    this.notice.hidden = !mistake;
    if (!mistake) return;
    const [best, ...rest] = mistake.line.map((point) => this.#name(point));
    const sequel = better === undefined && rest.length > 0 ? `, and then ${rest.join(", ")}` : "";
    const advice = this.#plays(node, mistake.line[0])
      ? " It was the engine's own choice, which saw the loss only afterwards."
      : best && ` The engine's move is ${best}${sequel}.`;
    fill(
      this.notice,
      html("p", {}, html("strong", {}, `${moveInWords(this.#tree, node)} ${lossInWords(mistake)}.`), advice),
      better !== undefined && button("See its line", () => this.#goTo(better), { "data-focus": "branch" }),
    );
  }
}
