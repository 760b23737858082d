// The mistakes that the record's analysis shows. The server says which they are.

import { button, fill, html, stoneIcon } from "./dom.js";
import { isSamePoint, pointName } from "./geometry.js";
import { counted, moveInWords, percent } from "./words.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Mistake, Scene } from "./types.js" */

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
   * @param {Mistake[]} all
   * @param {(node: number) => void} goTo
   */
  constructor(tree, all, goTo) {
    this.#tree = tree;
    this.#goTo = goTo;
    this.all = all;
    this.#rows = all.map((mistake) => {
      const { move, number } = tree.nodes[mistake.node];
      const played = html("span", {}, move && stoneIcon(move.color), ` ${number} `, this.#name(move?.point ?? null));
      const better = html(
        "span",
        { class: "soft" },
        mistake.line.length > 0 && `Engine: ${this.#name(mistake.line[0])}`,
      );
      return button([played, html("span", {}, lossInWords(mistake)), better], () => goTo(mistake.node), {
        class: "plain",
      });
    });
    const list = html(
      "ol",
      {},
      this.#rows.map((row) => html("li", {}, row)),
    );
    const summary = html("summary", {}, counted(all.length, "mistake"));
    this.element = html("details", { class: "mistakes", open: true }, summary, list);
  }

  /** @param {import("./types.js").Point | null} point */
  #name(point) {
    return point ? pointName(this.#tree.board, point) : "pass";
  }

  /** @param {number} node */
  at(node) {
    return this.all.find((mistake) => mistake.node === node);
  }

  /**
   * The variation that starts with the engine's move in place of this node's, if the record has one.
   * @param {number} node
   */
  betterLine(node) {
    const [best] = this.at(node)?.line ?? [];
    if (best === undefined) return undefined;
    return this.#tree.siblings(node).find((other) => {
      const { move } = this.#tree.nodes[other];
      return other !== node && move && (best ? isSamePoint(move.point, best) : move.is_pass);
    });
  }

  /**
   * @param {number} node
   * @returns {Partial<Scene>}
   */
  rings(node) {
    const mistake = this.at(node);
    return mistake ? { wrong: this.#tree.nodes[node].move?.point, right: mistake.line[0] } : {};
  }

  /** @param {number} node */
  show(node) {
    const [mistake, better] = [this.at(node), this.betterLine(node)];
    this.#rows.forEach((row, index) => row.setAttribute("aria-current", String(this.all[index] === mistake)));
    this.notice.hidden = !mistake;
    if (!mistake) return;
    const [best, ...rest] = mistake.line.map((point) => this.#name(point));
    const sequel = better === undefined && rest.length > 0 ? `, and then ${rest.join(", ")}` : "";
    fill(
      this.notice,
      html(
        "p",
        {},
        html("strong", {}, `${moveInWords(this.#tree, node)} ${lossInWords(mistake)}.`),
        best && ` The engine's move is ${best}${sequel}.`,
      ),
      better !== undefined && button("See its line", () => this.#goTo(better)),
    );
  }
}
