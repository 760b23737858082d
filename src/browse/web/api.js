// Asks the server. Recent answers are kept, so stepping back is at once.

import { failure, fill, loading } from "./dom.js";
import { afterClick } from "./press.js";

const MOST_KEPT = 60;

/** @type {Map<string, unknown>} */
const kept = new Map();

/**
 * @template T
 * @param {string} route
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, parameters = new URLSearchParams(), signal) {
  const address = `api/${route}?${parameters}`;
  try {
    return /** @type {T} */ (kept.get(address) ?? (await request(address, signal)));
  } finally {
    await afterClick();
  }
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
async function request(address, signal) {
  const response = await fetch(address, { signal }).catch((error) => {
    if (signal?.aborted) throw error;
    dispatchEvent(new Event("stopped"));
    throw new Error("sgfkit does not answer.");
  });
  dispatchEvent(new Event("answered"));
  const answer = await response.json().catch(() => ({ error: `the server answered with status ${response.status}` }));
  if (!response.ok || answer.error) throw new Error(answer.error);
  kept.set(address, answer);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return answer;
}

/** Keeps a part of the page in step with the latest question. The one before is given up, and so is its search. */
export class Asker {
  #request = new AbortController();
  #element;
  #waitingText;

  /**
   * @param {HTMLElement} element It is dimmed while an answer is awaited, and shows what goes wrong.
   * @param {string} waitingText
   */
  constructor(element, waitingText) {
    this.#element = element;
    this.#waitingText = waitingText;
  }

  /**
   * @template T
   * @param {string} route
   * @param {URLSearchParams} parameters
   * @returns {Promise<T | null>} `null` if it failed or was given up.
   */
  async ask(route, parameters) {
    this.stop();
    const { signal } = (this.#request = new AbortController());
    const element = this.#element;
    if (!element.firstChild || element.querySelector(":scope > .failed")) fill(element, loading(this.#waitingText));
    element.setAttribute("aria-busy", "true");
    try {
      /** @type {T} */
      const answer = await ask(route, parameters, signal);
      return signal.aborted ? null : answer;
    } catch (error) {
      if (!signal.aborted) fill(element, failure(error));
      return null;
    } finally {
      if (!signal.aborted) element.removeAttribute("aria-busy");
    }
  }

  stop() {
    this.#request.abort();
  }
}
