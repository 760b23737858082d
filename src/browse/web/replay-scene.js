// What the board shows at one node of a game.

import { isSamePoint, pointKey, readPoints, readRectangle, wholeBoard, writePoints } from "./geometry.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Count, Hint, Mark, Scene } from "./types.js" */

/**
 * Where the variations go on from here. A point that the record marks keeps its mark.
 * @param {GameTree} tree
 * @param {number} node
 * @returns {Hint[]}
 */
export function variationHints(tree, node) {
  return tree.children[node].flatMap((child, index) => {
    const { color, point } = tree.nodes[child].move ?? {};
    const isMarked = tree.nodes[node].marks?.some((mark) => isSamePoint(mark.point, point));
    return color && point && !isMarked ? [{ point, color, text: "", weight: index === 0 ? 0 : -0.6 }] : [];
  });
}

/**
 * @param {GameTree} tree
 * @param {number} node
 * @param {URLSearchParams} parameters
 * @returns {Scene}
 */
export function sceneAt(tree, node, parameters) {
  const stones = tree.stonesAfter(node);
  const { marks = [], move } = tree.nodes[node];
  const shape = parameters.get("shape");
  const marked = new Set(marks.map((mark) => pointKey(mark.point)));
  /** @type {Mark[]} */
  const numbers = [];
  for (const {
    stone: [x, y],
    node: since,
  } of parameters.has("numbers") ? stones : []) {
    const played = tree.nodes[since];
    if (isSamePoint(played.move?.point, [x, y]) && !marked.has(pointKey([x, y]))) {
      numbers.push({ kind: "label", point: [x, y], text: String(played.number) });
    }
  }
  return {
    board: tree.board,
    stones: stones.map(({ stone }) => stone),
    turn: Number(parameters.get("turn")) & 7,
    region: shape === writePoints(wholeBoard(tree.board)) ? null : readRectangle(shape),
    dimmed: tree.nodes[tree.pathTo(node).findLast((one) => tree.nodes[one].dimmed) ?? node].dimmed,
    last: move?.point,
    marks: [...numbers, ...marks],
    wrong: readPoints(parameters.get("wrong"))[0],
    right: readPoints(parameters.get("right"))[0],
  };
}

/**
 * @param {Scene} scene
 * @param {Count} count
 * @returns {Scene}
 */
export function countedScene({ board, stones, turn }, count) {
  /** @type {Mark[]} */
  const marks = count.territory.map(([x, y, color]) => ({ kind: "territory", point: [x, y], color }));
  return { board, stones, turn, marks, dead: count.dead, added: count.added };
}
