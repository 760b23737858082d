// Numbers, colours, moves and results as a player says them.

import { pointName } from "./geometry.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Color } from "./types.js" */

/** @param {Color} color */
export function colorName(color) {
  return color === "B" ? "Black" : "White";
}

/**
 * @param {GameTree} tree
 * @param {number} node
 */
export function moveInWords(tree, node) {
  const { move, parent } = tree.nodes[node];
  if (!move) return parent === null ? "Start" : "Setup or comment";
  if (move.point) return `${colorName(move.color)} ${pointName(tree.board, move.point)}`;
  return `${colorName(move.color)} ${move.is_pass ? "passes" : "plays off the board"}`;
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/** @param {string} name Such as `new-zealand`. */
export function rulesName(name) {
  if (["aga", "bga"].includes(name)) return name.toUpperCase();
  return name === "katago" ? "KataGo" : name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

/** @param {string} result As SGF writes it. */
export function resultInWords(result) {
  const [winner, how] = result.split("+");
  if (winner !== "B" && winner !== "W") return { Void: "No result", "?": "Result unknown" }[result] ?? result;
  const way = { R: " by resignation", T: " on time", F: " by forfeit", "": "" }[how] ?? ` by ${how}`;
  return `${colorName(winner)} wins${way}`;
}
