// The switches that say which hits a search counts.

import { html } from "./dom.js";
import { namesColor, swapsColors } from "./state.js";
import { colorName } from "./words.js";

/** @import { Changes } from "./address.js" */
/** @import { Color, Position } from "./types.js" */

/**
 * @param {URLSearchParams} parameters
 * @param {Position} position
 * @param {Color} toPlay
 * @param {(changes: Changes) => void} change
 */
export function scopeSwitches(parameters, { last, is_followed: isFollowed }, toPlay, change) {
  /** @type {(name: string, checked: boolean, text: string, value?: (isOn: boolean) => string | null) => HTMLElement} */
  const box = (name, checked, text, value = String) => {
    const input = html("input", { type: "checkbox", checked, "data-focus": name });
    input.addEventListener("change", () => change({ [name]: value(input.checked) }));
    return html("label", {}, input, ` ${text}`);
  };
  const [player, side] = [parameters.get("only-player"), parameters.get("side")];
  const options = /** @type {Color[]} */ (["B", "W"]).map((value) =>
    html("option", { value, selected: value === side }, `as ${colorName(value)}`),
  );
  const sideChoice = html("select", { "aria-label": "That player's stones", "data-focus": "color" }, options);
  sideChoice.addEventListener("change", () => change({ side: sideChoice.value }));
  const swaps = swapsColors(parameters);
  const twoMeanings = "The filters mean each game's own Black and White. The bars mean the stones on your board.";
  return [
    box("swap", swaps, "Either colour"),
    last && box("ordered", last.is_wanted, `${colorName(last.color)} played last`),
    isFollowed && box("follow", true, "In this order", () => null),
    player && box("side", !!side, `Only moves by ${player}`, (isOn) => (isOn ? toPlay : null)),
    player && side && sideChoice,
    swaps && namesColor(parameters) && html("p", { class: "soft" }, twoMeanings),
  ];
}
