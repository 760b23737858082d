// The kinds of field that filters have. What is typed goes into the address as it is, and the server reads it.

import { changed, currentAddress } from "./address.js";
import { ask } from "./api.js";
import { fill, html } from "./dom.js";
import { beforeClick } from "./press.js";
import { counted } from "./words.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {HTMLElement} element
 * @property {() => string} read
 * @property {(value: string) => void} show
 * @property {(value: string) => string} describe
 */

/**
 * A field is left by pressing the mouse on something else, and both must take effect.
 * @param {Field} field
 * @param {(value: string) => void} apply
 */
export function listenToField(field, apply) {
  field.element.addEventListener("change", () => beforeClick(() => apply(field.read())));
  field.element.addEventListener("input", () => field.read() === "" && apply(""));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} [example]
 * @returns {Field}
 */
export function textField(name, label, example) {
  const attributes = { type: "search", autocomplete: "off", spellcheck: "false", maxlength: 200, placeholder: example };
  const input = html("input", attributes);
  const element = html("label", {}, html("span", {}, label), input);
  const read = () => input.value.trim();
  return { name, label, element, read, show: (value) => (input.value = value), describe: (value) => value };
}

/**
 * It offers the names that have what is typed. On a player's page, those of `player` are that player's opponents.
 * @param {string} name
 * @param {string} label
 */
export function nameField(name, label) {
  const field = textField(name, label, "Any name");
  const names = html("datalist", { id: `names-${name}` });
  field.element.querySelector("input")?.setAttribute("list", names.id);
  field.element.addEventListener("input", async () => {
    const like = field.read();
    const player = name === "player" ? currentAddress().parameters.get("name") : null;
    /** @type {[string, number][]} */
    const found = await ask("names", changed(new URLSearchParams({ like }), { name: player })).catch(() => []);
    const options = found.map(([value, games]) => html("option", { value }, counted(games, "game")));
    if (like === field.read()) fill(names, options);
  });
  field.element.append(names);
  return field;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {[string, string]} examples
 * @returns {Field}
 */
export function rangeField(name, label, examples) {
  const inputs = ["from", "to"].map((end, index) =>
    html("input", {
      "aria-label": `${label} ${end}`,
      placeholder: examples[index],
      autocomplete: "off",
      maxlength: 20,
    }),
  );
  const read = () => {
    const typed = inputs.map((input) => input.value.trim());
    // A whole range may be typed into either end.
    return (typed.find((end) => end.includes("..")) ?? typed.join("..")).replace(/^\.\.$/, "");
  };
  const ends = (/** @type {string} */ value) => (value.includes("..") ? value.split("..") : [value, value]);
  return {
    name,
    label,
    element: html("label", {}, html("span", {}, label), html("span", { class: "range" }, inputs[0], "–", inputs[1])),
    read,
    show: (value) => inputs.forEach((input, index) => (input.value = ends(value)[index])),
    describe(value) {
      const [least, most] = ends(value);
      return least === most ? least : [least && `from ${least}`, most && `to ${most}`].filter(Boolean).join(" ");
    },
  };
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} choices What each value is called.
 * @returns {Field}
 */
export function choiceField(name, label, choices) {
  const options = [["", "Any"], ...Object.entries(choices)].map(([value, text]) => html("option", { value }, text));
  const select = html("select", {}, options);
  const element = html("label", {}, html("span", {}, label), select);
  return {
    name,
    label,
    element,
    read: () => select.value,
    show: (value) => (select.value = value),
    describe: (value) => choices[value] ?? value,
  };
}
