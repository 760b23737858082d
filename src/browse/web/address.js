// The address says all that a view shows, so Back and reload work.

import { html } from "./dom.js";

/** @typedef {Record<string, string | number | null>} Changes A parameter that is `null` goes. */

/** Browsers refuse to rewrite the address as often as a held key repeats. */
const REWRITE_DELAY = 200;

/** @type {{ link: string, timer: number } | null} */
let unwritten = null;

export function currentAddress() {
  const [path, query] = (unwritten?.link ?? location.hash).split("?");
  return { view: path.replace(/^#\/?/, ""), parameters: new URLSearchParams(query) };
}

/**
 * @param {URLSearchParams} parameters
 * @param {Changes} changes
 */
export function changed(parameters, changes) {
  const all = new URLSearchParams(parameters);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) all.delete(name);
    else all.set(name, String(value));
  }
  return all;
}

/**
 * @param {string} view
 * @param {Changes} changes
 * @param {URLSearchParams} parameters
 */
export function linkTo(view, changes, parameters = new URLSearchParams()) {
  const query = changed(parameters, changes).toString();
  return `#/${view}${query && "?"}${query}`;
}

/** @param {Changes} changes */
export function linkHere(changes) {
  const { view, parameters } = currentAddress();
  return linkTo(view, changes, parameters);
}

function forgetUnwritten() {
  clearTimeout(unwritten?.timer);
  unwritten = null;
}

function writeAddress() {
  if (unwritten) history.replaceState(history.state, "", unwritten.link);
  forgetUnwritten();
}

/**
 * Goes on to a new address, from which Back returns.
 * @param {string} link
 */
export function go(link) {
  writeAddress();
  if (link !== location.hash) history.pushState(null, "", link);
  dispatchEvent(new Event("address"));
}

/**
 * A link that is worked out again when it is clicked, for the address may have changed since it was drawn.
 * @param {() => string} target
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function liveLink(target, attributes, ...children) {
  const made = html("a", { href: target(), ...attributes }, children);
  made.addEventListener("click", (event) => {
    made.href = target();
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(target());
  });
  return made;
}

/**
 * Changes this address, for steps that are too small for Back.
 * @param {Changes} changes
 */
export function amend(changes) {
  const link = linkHere(changes);
  forgetUnwritten();
  unwritten = { link, timer: setTimeout(writeAddress, REWRITE_DELAY) };
  dispatchEvent(new Event("address"));
}

/** @param {() => void} show It is called now, and after each change. */
export function followAddress(show) {
  addEventListener("address", show);
  addEventListener("popstate", forgetUnwritten);
  addEventListener("hashchange", show);
  // A click may follow a link, and this address must be whole before it is left.
  addEventListener("click", writeAddress, { capture: true });
  show();
}
