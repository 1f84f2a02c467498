export function isTyping() {
  return Boolean(document.activeElement?.matches("input, textarea"));
}

export function focusOn(element: HTMLElement | null | undefined) {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}

/** What can be seen of a card's column. On a very short screen it is the page that scrolls. */
function windowOn(card: Element) {
  const column = (card.parentElement ?? card).getBoundingClientRect();
  return { top: Math.max(column.top, 0), bottom: Math.min(column.bottom, innerHeight) };
}

/** A card that is too tall for its column is read from the top. */
export function bringIntoSight(card: HTMLElement | null) {
  if (!card) return;
  const { top, bottom } = windowOn(card);
  card.scrollIntoView({ block: card.offsetHeight < bottom - top ? "nearest" : "start" });
}

/** Whether the top of a card can be seen. */
export function isInSight(card: Element) {
  const [{ top }, seen] = [card.getBoundingClientRect(), windowOn(card)];
  return top >= seen.top - 1 && top < seen.bottom;
}

function isShown(element: HTMLElement) {
  return element.getClientRects().length > 0;
}

/** When the focused control goes from sight, the focus passes to the nearest part that is left. */
export function keepFocus() {
  let chain: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    chain = event.composedPath().filter((each) => each instanceof HTMLElement);
  });
  function passOn() {
    const [last, active] = [chain[0], document.activeElement];
    if (!last || (active !== last && active !== document.body) || isShown(last)) return;
    const around = chain.filter((each) => each.matches("article, .pane, main, dialog"));
    const others = document.querySelectorAll<HTMLElement>(".pane, main");
    focusOn([...around, ...others].find(isShown));
  }
  // In the next frame, which lays the page out anyway.
  new MutationObserver(() => requestAnimationFrame(passOn)).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["data-tab"],
  });
}
