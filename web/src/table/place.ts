/** Where this tab is looking. None of it is shared with the table. */

import { computed, signal } from "@preact/signals";
import { characterOf, isInPlay, isMine, myCharacters } from "../link/view";

export type Tab = "table" | "sheet" | "crew" | "story";
export type Page = "story" | "notes" | "factions" | "search";

/** A phone shows this one. A wide screen shows the sheet in the crew's place when it is `sheet`. */
export const tab = signal<Tab>("table");
/** What the story's side shows. */
export const page = signal<Page>("story");
/** The character whose sheet is being filled in step by step. */
export const guided = signal<string | undefined>(undefined);

const playing = signal<string | undefined>(undefined);
const reading = signal<string | undefined>(undefined);

/** The character that this seat's main buttons act as. */
export const myCharacter = computed(() => {
  const mine = myCharacters.value.filter(isInPlay);
  return mine.find((character) => character.id === playing.value) ?? mine[0];
});

export const sheetCharacter = computed(() => characterOf(reading.value) ?? myCharacter.value);

export function playAs(character: string) {
  playing.value = character;
}

export function show(next: Tab, character?: string) {
  reading.value = character;
  tab.value = next;
  // On a very short screen it is the page that scrolls.
  scrollTo(0, 0);
}

export function openSheet(character: string) {
  if (isMine(characterOf(character))) playAs(character);
  show("sheet", character);
}

export function guideThrough(character: string) {
  guided.value = character;
  openSheet(character);
}

export const narrow = matchMedia("(max-width: 899px)");

/** Bring the table to the front, on a screen where something else covers it. */
export function showTable() {
  if (narrow.matches && tab.value !== "table") show("table");
}
