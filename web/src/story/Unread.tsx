/** What has been said while the story was out of sight. */

import { computed, signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { toast } from "../controls/Toasts";
import { liveLines } from "../link/lines";
import { isOnePlace, page, tab } from "../table/place";

const inSight = computed(
  () => page.value === "story" && (!isOnePlace.value || tab.value === "story"),
);
/** The time of the last line that was in sight, or that the page opened with. */
const readUntil = signal(Number.POSITIVE_INFINITY);

/** None while the story is in sight. */
const unread = computed(() =>
  liveLines.value.filter(
    ({ at, tone, whisper, roll }) =>
      !inSight.value && at > readUntil.value && (tone === "chat" || (whisper && roll)),
  ),
);

/** Keeps track of what is read, and says when a whisper comes. Its words stay off the screen. */
export function useReading() {
  const latest = liveLines.value.at(-1)?.at ?? 0;
  useLayoutEffect(() => {
    readUntil.value = inSight.value ? latest : Math.min(readUntil.value, latest);
  }, [latest, inSight.value]);
  const whisper = unread.value.findLast((line) => line.whisper);
  useEffect(() => {
    if (whisper) toast(`${whisper.actor} has whispered. It is in the story.`);
  }, [whisper?.id]);
}

export function Unread() {
  const count = unread.value.length;
  return count > 0 ? <span class="badge">{count}</span> : null;
}
