// The stones that the user has put on the board, as the address has them. The server works out the position.
//
// A step is a letter and a point: `B` and `W` play, `b` and `w` place, and `e` clears. `B--` is a pass.

import { around, isSamePoint, readPoints, turned, writePoints } from "./geometry.js";
import { EMPTY_BOARD, lineSteps } from "./state.js";

/** @import { Changes } from "./address.js" */
/** @import { BoardSize, GameNode, Point, Rectangle } from "./types.js" */

/** @param {URLSearchParams} parameters */
export function lastMove(parameters) {
  const step = lineSteps(parameters).shown.at(-1) ?? "";
  return /^[BW]/.test(step) ? readPoints(step.slice(1))[0] : null;
}

/**
 * One step more. `follow` is the number of steps before the first that the games must have taken in the line's order.
 * @param {URLSearchParams} parameters
 * @param {string} step
 * @param {"listed" | "elsewhere" | "free"} kind A listed move leads to the games of its row, and a free one to all
 *   that have the position. One outside the area changes nothing.
 * @returns {Changes}
 */
export function withStep(parameters, step, kind) {
  const { all, shown } = lineSteps(parameters);
  const line = all[shown.length] === step ? all : [...shown, step];
  const at = shown.length + 1;
  const followed = Math.min(shown.length, Number(parameters.get("follow") ?? Infinity));
  const follow = kind === "listed" || (kind === "elsewhere" && followed < shown.length) ? followed : null;
  return { line: line.join(""), at: at < line.length ? at : null, follow, next: null };
}

/**
 * The state that has the position after some nodes of a game, as the replay view has turned it.
 * @param {BoardSize} board
 * @param {GameNode[]} nodes
 * @param {number} turn
 * @param {Rectangle | null} region
 * @returns {Changes}
 */
export function positionState(board, nodes, turn, region) {
  const write = (/** @type {Point} */ point) => writePoints([turned(board, turn, point)]);
  const steps = nodes.flatMap(({ move, changes }) => {
    const setup = changes.filter(([x, y, color]) => !move || (color && !isSamePoint(move.point, [x, y])));
    const placed = setup.map(([x, y, color]) => (color?.toLowerCase() ?? "e") + write([x, y]));
    return move ? [...placed, move.color + (move.point ? write(move.point) : "--")] : placed;
  });
  const sides = turn & 4 ? [board.rows, board.columns.length] : [board.columns.length, board.rows];
  return {
    ...EMPTY_BOARD,
    "only-size": [...new Set(sides)].join("x"),
    side: null,
    line: steps.join("") || null,
    next: nodes[nodes.length - 1].to_play,
    region: region && writePoints(around(region.map((corner) => turned(board, turn, corner)))),
  };
}
