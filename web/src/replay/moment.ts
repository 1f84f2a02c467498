/** Going into a replay and out of it. The replay itself is loaded on demand. */

import { batch, signal } from "@preact/signals";
import { held } from "../link/connection";
import { atTheEnd } from "../link/lines";
import { past } from "../link/view";
import { page, show } from "../table/place";

const linked = Number(new URLSearchParams(location.search).get("at"));

/** The moment that a replay was asked to start from. */
export const replaying = signal(
  Number.isSafeInteger(linked) && linked > 0 ? { at: linked } : undefined,
);

/** The time of the moment that a replay is showing. */
export const replayedAt = signal<number | undefined>(undefined);

export function replayFrom(at: number) {
  show("table");
  page.value = "story";
  atTheEnd.value = true;
  replaying.value = { at };
}

export function backToLive() {
  const address = new URL(location.href);
  address.searchParams.delete("at");
  history.replaceState(null, "", address);
  batch(() => {
    replaying.value = undefined;
    past.value = undefined;
    replayedAt.value = undefined;
    atTheEnd.value = true;
  });
}

/** A spectator's link carries the watch key. A seat's never carries its own. */
export function linkTo(at: number) {
  return `${location.origin}/t/${held.table}?at=${at}${held.seat ? "" : `#${held.key}`}`;
}
