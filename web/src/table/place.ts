/** Where this tab is looking. None of it is shared with the table. */

import { computed, signal } from "@preact/signals";
import { characterOf, isInPlay, myCharacters } from "../link/view";

export type Tab = "table" | "sheet" | "crew" | "story";

/** A phone shows this one. A wide screen shows the sheet in the crew's place when it is `sheet`. */
export const tab = signal<Tab>("table");

const lastOpened = signal<string | undefined>(undefined);

/** The character that this seat's main buttons act as. */
export const myCharacter = computed(() => {
  const playing = myCharacters.value.filter(isInPlay);
  return playing.find((character) => character.id === lastOpened.value) ?? playing[0];
});

export const sheetCharacter = computed(() => characterOf(lastOpened.value) ?? myCharacter.value);

export function playAs(character: string) {
  lastOpened.value = character;
}

export function openSheet(character: string) {
  playAs(character);
  tab.value = "sheet";
}

const narrow = matchMedia("(max-width: 899px)");

/** Bring the table to the front, on a screen where something else covers it. */
export function showTable() {
  if (narrow.matches) tab.value = "table";
}
