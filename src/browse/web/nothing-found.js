// Says why no game was found, with a way out.

import { currentAddress, liveLink } from "./address.js";
import { html } from "./dom.js";
import { filtersOf, linkWithFilters } from "./state.js";
import { colorName, counted } from "./words.js";

/** @import { Found, Names, Overview } from "./types.js" */

const NONE_PASSES = "No game passes these filters.";

/**
 * @param {Names["unknown"][number]} unknown
 * @param {Overview} overview
 */
function unknownName({ parameter, name, nearest }, overview) {
  const noun = parameter === "only-player" && currentAddress().view === "player" ? "opponent" : "player";
  const links = nearest.flatMap((near, index) => [
    index === 0 ? " Did you mean " : " or ",
    liveLink(() => linkWithFilters({ [parameter]: near }, overview), { dir: "auto" }, near),
  ]);
  return [`No ${noun} is called “${name}”.`, ...links, links.length > 0 ? "? " : " "];
}

/**
 * @param {Names} names One that nobody has is the cause, whatever the `cause` says.
 * @param {Overview} overview
 */
export function nothingFound({ unknown }, overview, cause = NONE_PASSES) {
  const { view, parameters } = currentAddress();
  const filters = [...filtersOf(parameters).keys()].filter((name) => view !== "explore" || name !== "only-size");
  const cleared = () => linkWithFilters(Object.fromEntries(filters.map((name) => [name, null])), overview);
  return html(
    "p",
    { class: "state empty" },
    unknown.length > 0 ? unknown.flatMap((one) => unknownName(one, overview)) : `${cause} `,
    filters.length > 0 && liveLink(cleared, {}, "Clear the filters"),
  );
}

/**
 * @param {Found} found
 * @param {URLSearchParams} parameters
 */
export function causeOfNoHit(found, parameters) {
  if (found.on_any_board === 0) return NONE_PASSES;
  if (found.searched === 0) return "The games that pass these filters are on boards of another size.";
  const side = parameters.get("side");
  const asSide = (side === "B" || side === "W") && ` with ${parameters.get("only-player")} as ${colorName(side)}`;
  const games = `${counted(found.searched, "game")} searched`;
  if (found.is_empty) {
    const cause = "A handicap puts stones on the board before the first move: place them, or choose an empty area.";
    return `No first move is played here${asSide || ""} in the ${games}. ${asSide ? "" : cause}`;
  }
  if (found.in_any_order) return `No game has these moves in this order${asSide || ""}.`;
  const advice = parameters.has("region") ? "choose a smaller area" : "search only a part of the board";
  return `No game has this position${asSide || ""}, of the ${games}. Step back, or ${advice}.`;
}
