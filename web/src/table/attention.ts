import { computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { characterOf, isGm, isMine, move, myCharacters, view } from "../link/view";
import type { View } from "../protocol";
import { showTable } from "./place";

export type AnyCard = View["cards"][string];

export function needsMe(card: AnyCard) {
  if (card.waiting_on === "gm") return isGm.value;
  if (card.character) return isMine(characterOf(card.character));
  return !isGm.value && myCharacters.value.some(({ id }) => move("flashback.take", card.id, id));
}

/** A key for each thing that waits on this seat. */
export const waitingOnMe = computed(() => [
  ...Object.values(view.value.cards)
    .filter(needsMe)
    .map((card) => `${card.id}:${card.stage}`),
  ...myCharacters.value.filter((character) => character.traumas_owed > 0).map(({ id }) => id),
  ...Object.values(view.value.held_trouble ?? {})
    .filter((trouble) => !trouble.held)
    .map(({ id }) => id),
]);

/** When it becomes your move, say so in the tab's title and bring the table to the front. */
export function useAttention() {
  const waiting = waitingOnMe.value;
  const name = view.value.name;
  const known = useRef(waiting);
  useEffect(() => {
    const typing = document.activeElement?.matches("input, textarea");
    if (!typing && waiting.some((key) => !known.current.includes(key))) showTable();
    known.current = waiting;
    document.title = waiting.length > 0 ? `● Your move · ${name}` : `${name} · Ninth Box`;
  }, [waiting.join(), name]);
}
