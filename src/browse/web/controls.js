// The buttons and the keys that the views share.

import { button, html, svg } from "./dom.js";

/** @import { View } from "./types.js" */

const ICON_PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  rewind: "M12 5l-7 7 7 7M19 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  skip: "M12 5l7 7-7 7M5 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  area: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  play: "M8 5l11 7-11 7z",
};

/** @param {keyof typeof ICON_PATHS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICON_PATHS[name] }),
  );
}

/**
 * @param {keyof typeof ICON_PATHS} name
 * @param {string} label
 * @param {string} key
 * @param {() => void} act
 */
export function iconButton(name, label, key, act) {
  return button(icon(name), act, { "aria-label": label, title: `${label} (${key})` });
}

/**
 * A button that is off keeps the focus, which a disabled one would lose.
 * @param {HTMLElement[]} buttons
 * @param {boolean} isOn
 */
export function enable(buttons, isOn) {
  buttons.forEach((one) => one.setAttribute("aria-disabled", String(!isOn)));
}

/**
 * @param {HTMLElement} toggle
 * @param {boolean} isPressed
 */
export function press(toggle, isPressed) {
  toggle.setAttribute("aria-pressed", String(isPressed));
}

/** @param {[string, string][]} keys Each with what it does. */
export function keyHelp(keys) {
  const rows = keys.flatMap(([key, meaning]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, meaning)]);
  return html("details", { class: "keys" }, html("summary", {}, "Keys"), html("dl", {}, rows));
}

/**
 * Whether the focus is in a box with more than it can show, and the key is one that scrolls it.
 * @param {Element} focused
 * @param {string} key
 */
function isScrolledBy(focused, key) {
  const hasMore = focused.matches(".comment") && focused.scrollHeight > focused.clientHeight;
  return hasMore && ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"].includes(key);
}

/** @param {() => View | null} view The one that is shown. */
export function listenToKeys(view) {
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=range], [type=checkbox]), select");
    const reads = event.target instanceof Element && isScrolledBy(event.target, event.key);
    const act = view()?.keys?.[event.key];
    if (!act || isTyping || reads || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}
