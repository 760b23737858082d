// The one state that every view's address carries: the board, its area, the filters, and the side that is meant.

import { changed, currentAddress, linkHere, linkTo } from "./address.js";
import { readRectangle } from "./geometry.js";

/** @import { Changes } from "./address.js" */
/** @import { Overview } from "./types.js" */

/** What is on the board, and how it is searched for. None of it holds on a board of another size. */
export const EMPTY_BOARD = {
  line: null,
  at: null,
  follow: null,
  next: null,
  region: null,
  swap: null,
  ordered: null,
  all: null,
};

/** @param {URLSearchParams} parameters */
export function filtersOf(parameters) {
  return new URLSearchParams([...parameters].filter(([name]) => name.startsWith("only-")));
}

/**
 * The address of another view of the same state.
 * @param {string} view
 * @param {Changes} changes
 */
export function linkToView(view, changes = {}) {
  const isShared = (/** @type {string} */ name) => name in EMPTY_BOARD || /^(only-.*|side|sort)$/.test(name);
  return linkTo(
    view,
    changes,
    new URLSearchParams([...currentAddress().parameters].filter(([name]) => isShared(name))),
  );
}

/**
 * The filter of the size also chooses the board to explore. Without it, that is the commonest.
 * @param {URLSearchParams} parameters
 * @param {Overview} overview
 */
export function boardSize(parameters, overview) {
  return parameters.get("only-size") ?? overview.sizes[0] ?? "19";
}

/**
 * This view with other filters, and without what only held under the old ones.
 * @param {Changes} filters
 * @param {Overview} overview
 */
export function linkWithFilters(filters, overview) {
  const { parameters } = currentAddress();
  const isOtherBoard = boardSize(changed(parameters, filters), overview) !== boardSize(parameters, overview);
  const isOtherPlayer = "only-player" in filters;
  return linkHere({ ...(isOtherBoard && EMPTY_BOARD), ...(isOtherPlayer && { side: null }), ...filters, page: null });
}

/**
 * Stepping back keeps the later steps, so that stepping forward can return to them.
 * @param {URLSearchParams} parameters
 */
export function lineSteps(parameters) {
  const all = parameters.get("line")?.match(/.../g) ?? [];
  return { all, shown: all.slice(0, Math.max(0, Number(parameters.get("at") ?? all.length) || 0)) };
}

/**
 * Whether a filter means Black or White of the game.
 * @param {URLSearchParams} parameters
 */
export function namesColor(parameters) {
  return ["only-black", "only-white", "only-winner"].some((name) => parameters.has(name));
}

/**
 * A local shape is the same in either colour, but on the whole board komi tells them apart, and so may a filter.
 * @param {URLSearchParams} parameters
 */
export function swapsColors(parameters) {
  const usual = !!readRectangle(parameters.get("region")) && !namesColor(parameters);
  return (parameters.get("swap") ?? String(usual)) === "true";
}

/**
 * @param {URLSearchParams} parameters
 * @param {string[]} names
 */
function picked(parameters, ...names) {
  return new URLSearchParams([...parameters].filter(([name]) => names.includes(name)));
}

/**
 * What the server needs to know of the board.
 * @param {URLSearchParams} parameters
 * @param {Overview} overview
 */
export function boardQuestion(parameters, overview) {
  const board = { size: boardSize(parameters, overview), line: lineSteps(parameters).shown.join("") };
  return changed(picked(parameters, "region", "follow", "ordered"), board);
}

/**
 * The route and the question whose answer has the list of games that a view shows.
 * @param {string} view
 * @param {URLSearchParams} parameters
 * @param {Overview} overview
 * @returns {[string, URLSearchParams]}
 */
export function listQuestion(view, parameters, overview) {
  const list = [...filtersOf(parameters), ...picked(parameters, "name", "sort", "page")];
  if (view !== "explore") return ["games", new URLSearchParams(list)];
  const all = new URLSearchParams([...list, ...boardQuestion(parameters, overview), ...picked(parameters, "side")]);
  return ["explore", changed(all, { swap: String(swapsColors(parameters)) })];
}
