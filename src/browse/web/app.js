// Shows the view that the address names.

import { currentAddress, followAddress, liveLink } from "./address.js";
import { ask } from "./api.js";
import { listenToKeys } from "./controls.js";
import { failure, fill } from "./dom.js";
import { ExploreView } from "./explore.js";
import { keepFocus } from "./focus.js";
import { GamesView } from "./games.js";
import { PlayerView } from "./player.js";
import { GameView } from "./served-game.js";
import { linkToView } from "./state.js";
import { counted } from "./words.js";

/** @import { Overview, View } from "./types.js" */

/** @type {Map<string, new (overview: Overview) => View>} */
const VIEWS = new Map(Object.entries({ explore: ExploreView, games: GamesView, player: PlayerView, game: GameView }));

const TABS = Object.entries({ explore: "Explore", games: "Games" }).map(([view, text]) => ({
  view,
  link: liveLink(() => linkToView(view), { id: `${view}-tab` }, text),
}));
/** In milliseconds after the last scrolling. */
const NOTE_DELAY = 150;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {{ name: string, view: View } | null} */
let shown = null;
let lastSubject = "";
let scrollTimer = 0;

/**
 * Another view, game or player starts at the top, or where it was left if Back or Forward has led to it.
 * @param {string} subject
 */
function scrollToStart(subject) {
  const top = subject === lastSubject ? null : (history.state?.scrolled ?? 0);
  // Its content is yet to come, so room is kept for it.
  if (top !== null || history.state === null) part("view").style.minHeight = top ? `${top + innerHeight}px` : "";
  if (top !== null) scrollTo(0, top);
  lastSubject = subject;
}

/** For Back and for a reload. Browsers limit how often the history is written. */
function noteScroll() {
  if (scrollY !== (history.state?.scrolled ?? 0)) history.replaceState({ scrolled: scrollY }, "");
}

/** @param {Overview} overview */
function showAddress(overview) {
  const { view, parameters } = currentAddress();
  const name = VIEWS.has(view) ? view : "explore";
  if (shown?.name !== name) {
    const isFirst = !shown;
    shown?.view.close?.();
    shown = { name, view: new (VIEWS.get(name) ?? ExploreView)(overview) };
    fill(part("view"), shown.view.element);
    if (!isFirst) part("view").focus({ preventScroll: true });
  }
  for (const tab of TABS) {
    tab.link.href = linkToView(tab.view);
    tab.link.setAttribute("aria-current", tab.view === name ? "page" : "false");
  }
  scrollToStart([name, parameters.get("id"), parameters.get("name")].join());
  shown.view.show(parameters);
}

addEventListener("click", noteScroll, { capture: true });
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(noteScroll, NOTE_DELAY);
});
addEventListener("answered", () => (part("stopped").hidden = true));
addEventListener("stopped", () => (part("stopped").hidden = false));
// The next run may have other games, so nothing that is known can be kept.
part("retry").addEventListener("click", () =>
  ask("overview", new URLSearchParams({ again: "1" })).then(
    () => location.reload(),
    () => {},
  ),
);
fill(
  part("tabs"),
  TABS.map(({ link }) => link),
);
keepFocus();
listenToKeys(() => shown?.view ?? null);
try {
  /** @type {Overview} */
  const overview = await ask("overview");
  part("total").textContent = counted(overview.games, "game");
  followAddress(() => showAddress(overview));
} catch (error) {
  fill(part("view"), failure(error));
}
