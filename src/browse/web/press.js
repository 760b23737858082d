// Holds changes to the page back while the mouse button is down. A click is lost if its target moves or is replaced.

/** In milliseconds. A press on a scroll bar or a link that is dragged may never be reported as over. */
const LONGEST_PRESS = 2000;

/** @type {{ beforeClick: (() => void)[], afterClick: (() => void)[], timer: number } | null} */
let held = null;

function release() {
  const waiting = held ? [...held.beforeClick, ...held.afterClick] : [];
  clearTimeout(held?.timer);
  held = null;
  waiting.forEach((act) => act());
}

/** @param {number} delay */
function releaseAfter(delay) {
  if (!held) return;
  clearTimeout(held.timer);
  held.timer = setTimeout(release, delay);
}

/** @param {() => void} act It is done now, or else just before the click that is under way, which so can build on it. */
export function beforeClick(act) {
  if (held) held.beforeClick.push(act);
  else act();
}

/** @returns {Promise<void>} */
export function afterClick() {
  return new Promise((resolve) => (held ? held.afterClick.push(resolve) : resolve()));
}

/** @param {MouseEvent} event */
function hold({ button, target }) {
  if (button !== 0 || target instanceof HTMLSelectElement) return;
  held ??= { beforeClick: [], afterClick: [], timer: 0 };
  releaseAfter(LONGEST_PRESS);
}

addEventListener("mousedown", hold, { capture: true });
addEventListener("mouseup", () => releaseAfter(0), { capture: true });
addEventListener("click", () => held?.beforeClick.splice(0).forEach((act) => act()), { capture: true });
