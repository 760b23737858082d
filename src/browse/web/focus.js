// Keeps the keyboard's focus in the view when the element that has it is replaced or hidden.

/** @type {HTMLElement[]} The element that had the focus last, and those around it. */
let focusedPath = [];

/** @param {HTMLElement} element */
function isShown(element) {
  return element.isConnected && !element.closest("[hidden]");
}

/** It goes to the element with the same `data-focus`, or else to the nearest part of the page that is left. */
function restoreFocus() {
  const [lost] = focusedPath;
  if (!lost || isShown(lost) || ![lost, document.body, null].some((one) => one === document.activeElement)) return;
  const around = focusedPath.filter(isShown);
  const twins = around[0]?.querySelectorAll(`[data-focus="${CSS.escape(lost.dataset.focus ?? "")}"]`) ?? [];
  const heirs = [...twins, ...around].filter((one) => one instanceof HTMLElement).filter(isShown);
  for (const heir of heirs) {
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
    if (document.activeElement === heir) return;
  }
}

export function keepFocus() {
  addEventListener("focusin", (event) => {
    focusedPath = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  new MutationObserver(restoreFocus).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden"],
  });
}
