// The nodes of a game, and the board after each. The server has said what each node changes.

import { around, pointKey, wholeBoard } from "./geometry.js";

/** @import { Game, GameNode, Point, Rectangle, Stone } from "./types.js" */

export class GameTree {
  /** @type {number[][]} */
  children;
  /** @type {number[]} */
  mainLine;
  /** @type {Map<number, number>} The branch that was last taken at each fork. */
  #taken = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.board = game.board;
    this.nodes = game.nodes;
    this.children = game.nodes.map(() => []);
    game.nodes.forEach(({ parent }, node) => parent !== null && this.children[parent].push(node));
    const end = this.children.findIndex((next) => next.length === 0);
    this.mainLine = this.pathTo(end);
  }

  /**
   * From the root.
   * @param {number} last
   */
  pathTo(last) {
    const path = [];
    for (let node = /** @type {number | null} */ (last); node !== null; node = this.nodes[node].parent) path.push(node);
    return path.reverse();
  }

  /**
   * From the root to an end. Stepping back and then forward stays in a variation, unless it has reached the game.
   * @param {number} node
   */
  lineThrough(node) {
    if (this.isInGame(node)) return this.mainLine;
    const line = this.pathTo(node);
    line.slice(1).forEach((child, index) => this.#taken.set(line[index], child));
    for (let last = node; this.children[last].length > 0; line.push(last)) {
      last = this.#taken.get(last) ?? this.children[last][0];
    }
    return line;
  }

  /** @param {number} node */
  isInGame(node) {
    return node < this.mainLine.length;
  }

  /**
   * The last node of the main line on the way to this one.
   * @param {number} node
   */
  forkFromGame(node) {
    return this.pathTo(node).findLast((one) => this.isInGame(one)) ?? 0;
  }

  /**
   * The nodes with the moves that can come next, also beyond one that only has text.
   * @param {number} node
   */
  nextMoves(node) {
    const found = [];
    for (const waiting = this.children[node].toReversed(); waiting.length > 0;) {
      const next = /** @type {number} */ (waiting.pop());
      if (this.nodes[next].move) found.push(next);
      else if (this.nodes[next].changes.length === 0)
        this.children[next].toReversed().forEach((one) => waiting.push(one));
    }
    return found;
  }

  /**
   * The child that each label of a node stands for. A pass has the spare label that is farthest from the last move.
   * @param {number} node
   */
  labelledChildren(node) {
    const { marks = [], move } = this.nodes[node];
    const children = this.children[node];
    const labels = marks.filter((mark) => mark.kind === "label");
    const stoneOf = (/** @type {number} */ child) => {
      const { move: played, changes } = this.nodes[child];
      return played ? played.point : changes.length === 1 ? changes[0] : null;
    };
    const byPoint = new Map(children.toReversed().map((child) => [pointKey(stoneOf(child) ?? [-1, -1]), child]));
    const pairs = labels.map((label) => ({ label, child: byPoint.get(pointKey(label.point)) }));
    const [fromX, fromY] = move?.point ?? [0, 0];
    const distance = (/** @type {Point} */ [x, y]) => Math.hypot(x - fromX, y - fromY);
    const stones = new Set(labels.length > 0 ? this.stonesAfter(node).map(({ stone }) => pointKey(stone)) : []);
    const spare = pairs.filter(({ label, child }) => child === undefined && !stones.has(pointKey(label.point)));
    const [farthest] = spare.sort((one, other) => distance(other.label.point) - distance(one.label.point));
    if (farthest) farthest.child = children.find((child) => this.nodes[child].move?.point === null);
    return pairs;
  }

  /**
   * The nodes that have the same parent, with this one.
   * @param {number} node
   */
  siblings(node) {
    const parent = this.nodes[node].parent;
    return parent === null ? [node] : this.children[parent];
  }

  /**
   * Where the main line has the position after this move, with all its setup.
   * @param {number} number
   */
  afterMove(number) {
    const reached = this.mainLine.filter((node) => this.nodes[node].number === number);
    return (
      reached.findLast((node) => this.nodes[node].changes.length > 0) ??
      reached[0] ??
      (number > 0 ? this.mainLine.length - 1 : 0)
    );
  }

  /**
   * Each with the node that put it there.
   * @param {number} last
   */
  stonesAfter(last) {
    /** @type {Map<number, { stone: Stone, node: number }>} */
    const stones = new Map();
    for (const node of this.pathTo(last)) {
      for (const [x, y, color] of this.nodes[node].changes) {
        if (color) stones.set(pointKey([x, y]), { stone: [x, y, color], node });
        else stones.delete(pointKey([x, y]));
      }
    }
    return [...stones.values()];
  }

  /**
   * The part of the board that these nodes use, with a line to spare. It takes in an edge that is near.
   * @param {GameNode[]} nodes
   * @returns {Rectangle}
   */
  usedPart(nodes) {
    const [[left, top], [right, bottom]] = around(
      nodes.flatMap(({ changes, marks = [] }) => [
        ...changes.map(([x, y]) => /** @type {Point} */ ([x, y])),
        ...marks.flatMap((mark) => [mark.point, mark.to ?? mark.point]),
      ]),
    );
    const [, [lastX, lastY]] = wholeBoard(this.board);
    const before = (/** @type {number} */ line) => (line <= 3 || line === Infinity ? 0 : line - 1);
    const after = (/** @type {number} */ line, /** @type {number} */ last) =>
      line < 0 || last - line <= 3 ? last : line + 1;
    return [
      [before(left), before(top)],
      [after(right, lastX), after(bottom, lastY)],
    ];
  }
}
