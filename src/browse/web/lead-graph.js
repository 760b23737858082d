// The engine's judgement that a record stores, as a graph. A click goes to that move, or to a mistake near it.

import { html, svg } from "./dom.js";
import { lossInWords } from "./mistakes.js";
import { percent } from "./words.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Mistakes } from "./mistakes.js" */
/** @import { GameNode, Mistake } from "./types.js" */

/** The graph reaches at least so many points to each side, so that a close game looks close. */
const LEAST_LEAD_SHOWN = 10;
/** In pixels. A move of a long game has hardly one, so nobody could hit a mistake without this. */
const MISTAKE_REACH = { mouse: 8, touch: 16 };
const DOT_RADIUS = 5;

/** @param {GameNode} node */
export function isJudged(node) {
  return node.lead !== undefined || node.win_rate !== undefined;
}

/** @param {GameNode} node */
function judgement({ lead, win_rate: rate }) {
  const points = Math.abs(lead ?? 0).toFixed(1);
  const parts = [
    lead !== undefined && (points === "0.0" ? "Even" : `${lead < 0 ? "White" : "Black"} leads by ${points}`),
    rate !== undefined && `Black's chance is ${percent(rate)}`,
  ];
  return parts.filter(Boolean).join(" · ") || "No judgement of this position";
}

export class LeadGraph {
  #marker = svg("path", { class: "marker" });
  #caption = html("p");
  #tree;

  /**
   * @param {GameTree} tree
   * @param {Mistakes | null} mistakes
   * @param {(node: number) => void} goTo
   */
  constructor(tree, mistakes, goTo) {
    this.#tree = tree;
    const line = tree.mainLine.map((node) => tree.nodes[node]);
    const last = Math.max(1, line.length - 1);
    const hasLead = line.some((node) => node.lead !== undefined);
    const reach = Math.ceil(line.reduce((most, node) => Math.max(most, Math.abs(node.lead ?? 0)), LEAST_LEAD_SHOWN));
    const points = line.flatMap(({ lead, win_rate: rate }, x) => {
      if (hasLead) return lead === undefined ? [] : [[x, -lead / reach]];
      return rate === undefined ? [] : [[x, 1 - 2 * rate]];
    });
    const curve = points.map(([x, y]) => `L${x} ${y}`).join("");
    const heights = new Map(points.map(([x, y]) => [x, y]));
    const dot = (/** @type {Mistake} */ mistake) => {
      const title = svg("title", {}, `Move ${tree.nodes[mistake.node].number} ${lossInWords(mistake)}`);
      return svg("path", { class: "mistake-dot", d: `M${mistake.node} ${heights.get(mistake.node) ?? 0}h0` }, title);
    };
    const picture = svg(
      "svg",
      {
        viewBox: `0 -1.05 ${last} 2.1`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "Black's lead after each move",
      },
      svg("path", { class: "white-side", d: `M${points[0][0]} -1.05${curve}V-1.05z` }),
      svg("path", { class: "black-side", d: `M${points[0][0]} 1.05${curve}V1.05z` }),
      svg("path", { class: "even", d: `M0 0H${last}` }),
      this.#marker,
      mistakes?.listed.map(dot),
    );
    /** @type {(event: MouseEvent, pixels: number) => number} The largest mistake within reach, or else the move. */
    const nodeAt = ({ clientX }, pixels) => {
      const { left, width } = picture.getBoundingClientRect();
      const place = ((clientX - left) / width) * last;
      const distance = (/** @type {Mistake} */ { node }) => (Math.abs(node - place) / last) * width;
      const pull = (/** @type {Mistake} */ one) => (one.loss ?? one.win_rate_loss ?? 0) / (distance(one) + pixels / 2);
      const inReach = mistakes?.all.filter((one) => distance(one) < pixels) ?? [];
      const [near] = inReach.sort((one, other) => pull(other) - pull(one));
      return near?.node ?? Math.min(line.length - 1, Math.max(0, Math.round(place)));
    };
    /** @type {(event: MouseEvent) => number | undefined} Dots overlap, so it is the one whose centre is nearest. */
    const dotAt = ({ clientX, clientY }) => {
      const { left, top, width, height } = picture.getBoundingClientRect();
      const distance = (/** @type {number} */ node) =>
        Math.hypot(
          left + (node / last) * width - clientX,
          top + (((heights.get(node) ?? 0) + 1.05) / 2.1) * height - clientY,
        );
      const touched = mistakes?.listed.map(({ node }) => node).filter((node) => distance(node) <= DOT_RADIUS);
      return touched?.sort((one, other) => distance(one) - distance(other))[0];
    };
    // A finger may be starting to scroll, so nothing happens until it is lifted or goes sideways.
    let press = { x: 0, isDrag: false, pixels: MISTAKE_REACH.mouse };
    picture.addEventListener("pointerdown", ({ clientX, pointerType }) => {
      press = { x: clientX, isDrag: false, pixels: MISTAKE_REACH[pointerType === "touch" ? "touch" : "mouse"] };
    });
    picture.addEventListener("pointermove", (event) => {
      press.isDrag ||= event.buttons === 1 && Math.abs(event.clientX - press.x) > press.pixels;
      if (press.isDrag && event.buttons === 1) goTo(nodeAt(event, 0));
    });
    picture.addEventListener("click", (event) => press.isDrag || goTo(dotAt(event) ?? nodeAt(event, press.pixels)));
    const scale = html("p", { class: "soft" }, hasLead ? `±${reach} points` : "Chance to win");
    this.element = html("div", { class: "lead-graph card" }, this.#caption, picture, scale);
  }

  /** @param {number} node */
  show(node) {
    this.#marker.setAttribute("d", `M${this.#tree.forkFromGame(node)} -1.05V1.05`);
    this.#caption.textContent = judgement(this.#tree.nodes[node]);
  }
}
