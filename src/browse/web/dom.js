// Makes elements. Text only ever becomes a text node, so nothing in a record can run.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @param {Element} element
 * @param {(Child | Child[])[]} children Those that are missing are left out.
 */
export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child) content.append(child);
  }
  element.replaceChildren(content);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  if (children.length > 0) fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Text around a point of a picture. Browsers round the metrics of tiny type, so it is set large and scaled down.
 * @param {import("./types.js").Point} middle
 * @param {number} size
 * @param {string} text
 * @param {string} [kind] Its classes.
 */
export function centredText([x, y], size, text, kind) {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return svg(
    "text",
    { class: kind, transform, y: /^[a-z]$/.test(text) ? 30 : 36, "font-size": 100, "text-anchor": "middle" },
    text,
  );
}

/**
 * @param {Child | Child[]} content
 * @param {() => void} act
 * @param {Attributes} attributes
 */
export function button(content, act, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, content);
  made.addEventListener("click", () => act());
  return made;
}

/** @param {import("./types.js").Color} color */
export function stoneIcon(color) {
  return html("span", { class: `stone-icon ${color}`, role: "img", "aria-label": color === "B" ? "Black" : "White" });
}

/** @param {unknown} error */
export function failure(error) {
  const text = error instanceof Error ? error.message : String(error);
  return html("p", { class: "state failed", role: "alert" }, text.charAt(0).toUpperCase() + text.slice(1));
}

/** @param {string} text */
export function loading(text) {
  return html("p", { class: "state loading", role: "status" }, text);
}

/**
 * Says something for a few seconds.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const made = html("p", { class: "toast", role: "alert" }, text);
  document.body.append(made);
  setTimeout(() => made.remove(), 2500);
}
