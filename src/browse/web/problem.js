// What the solver of a problem may see, and the record's answers to their moves.

/** @import { GameTree } from "./game-tree.js" */
/** @import { Rectangle } from "./types.js" */

/** The solver sees their own move for so many milliseconds before the answer. */
const ANSWER_DELAY = 350;

export class Problem {
  /** The last node that the solver has got to. */
  #reached = 0;
  #answerTimer = 0;
  /** @type {Map<number, Rectangle>} */
  #crops = new Map();
  #tree;

  /** @param {GameTree} tree */
  constructor(tree) {
    const isStart = (/** @type {number} */ node) => tree.nodes[node].start === node;
    const isSet = (/** @type {number} */ node) =>
      !tree.children[node].some(isStart) || tree.children[node].some((child) => tree.nodes[child].move);
    this.#tree = tree;
    /** The node at which each problem of the record is set. */
    this.starts = [...tree.nodes.keys()].filter((node) => isStart(node) && isSet(node));
  }

  /** @param {number} node */
  startOf(node) {
    const start = this.#tree.nodes[node].start ?? 0;
    // The nodes are in the order of the file, so the first problem under a node is the next.
    return this.starts.find((one) => one >= start) ?? start;
  }

  /** @param {number} node */
  solver(node) {
    return this.#tree.nodes[this.startOf(node)].to_play;
  }

  /** @param {number} node */
  crop(node) {
    const [tree, start] = [this.#tree, this.startOf(node)];
    const used = () => [
      ...tree.pathTo(start).map((one) => tree.nodes[one]),
      ...tree.nodes.filter((one) => one.start === start),
    ];
    const crop = this.#crops.get(start) ?? tree.usedPart(used());
    this.#crops.set(start, crop);
    return crop;
  }

  /**
   * The record's first answer, if the node has a move of the solver.
   * @param {number} node
   * @returns {number | undefined}
   */
  answerTo(node) {
    const [tree, solver] = [this.#tree, this.solver(node)];
    if (tree.nodes[node].move?.color !== solver) return undefined;
    return tree.nextMoves(node).find((next) => tree.nodes[next].move?.color !== solver);
  }

  /**
   * As far as stepping forward may go, which is to no move that the solver has yet to find.
   * @param {number} node
   */
  lineThrough(node) {
    const tree = this.#tree;
    if (!tree.pathTo(this.#reached).includes(node)) this.#reached = node;
    this.#reached = Math.max(this.#reached, this.startOf(this.#reached));
    return tree.pathTo(this.answerTo(this.#reached) ?? this.#reached);
  }

  /**
   * A move with a comment waits until the solver asks for the answer.
   * @param {number} node
   * @param {(node: number) => void} goTo
   */
  answerSoon(node, goTo) {
    const answer = this.answerTo(node);
    if (answer === undefined || this.#tree.nodes[node].comment) return;
    this.#answerTimer = setTimeout(() => goTo(answer), ANSWER_DELAY);
  }

  cancelAnswer() {
    clearTimeout(this.#answerTimer);
  }
}
