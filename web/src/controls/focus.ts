export function isTyping() {
  return Boolean(document.activeElement?.matches("input, textarea"));
}

export function focusOn(element: HTMLElement | null | undefined) {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}

/** When the focused control goes away, the focus passes to the nearest part that is left. */
export function keepFocus() {
  let chain: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    chain = event.composedPath().filter((each) => each instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (chain[0]?.isConnected !== false || document.activeElement !== document.body) return;
    focusOn(chain.find((each) => each.isConnected && each.matches("article, aside, main, dialog")));
  }).observe(document.body, { childList: true, subtree: true });
}
