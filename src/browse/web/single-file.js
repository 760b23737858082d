// Starts the replay view in a file that has its game inside, and no server.

import { amend, currentAddress, followAddress } from "./address.js";
import { listenToKeys } from "./controls.js";
import { keepFocus } from "./focus.js";
import { ReplayView } from "./replay.js";

/** @import { Count, Game, Proposal } from "./types.js" */

/** @type {[Game, { count: Count | { error: string }, proposals: Proposal[], move: number | null }]} */
const [storedGame, stored] = JSON.parse(document.getElementById("data")?.textContent ?? "");

const onlyView = new ReplayView(storedGame, {
  canRecount: false,
  proposals: async () => stored.proposals,
  count: async () => {
    if ("error" in stored.count) throw new Error(stored.count.error);
    return stored.count;
  },
});
document.querySelector("main")?.append(onlyView.element);
keepFocus();
listenToKeys(() => onlyView);
if (!location.hash && stored.move !== null) amend({ move: stored.move });
followAddress(() => onlyView.show(currentAddress().parameters));
