/** Where this tab is looking. None of it is shared with the table. */

import { computed, effect, signal } from "@preact/signals";
import { inTab } from "../link/storage";
import { characterOf, isInPlay, isMine, isSeated, myCharacters, past } from "../link/view";

export type Tab = "table" | "sheet" | "crew" | "story";
export type Page = "story" | "notes" | "factions" | "search";

/** The character whose sheet is being filled in step by step. */
export const guided = signal(inTab.get<string>("guided"));
/** A phone shows this one. A wide screen shows the sheet in the crew's place when it is `sheet`. */
export const tab = signal<Tab>(inTab.get("in the guide") ? "sheet" : "table");
effect(() => {
  inTab.set("guided", guided.value);
  inTab.set("in the guide", guided.value && tab.value === "sheet");
});
/** What the story's side shows. */
export const page = signal<Page>("story");

const playing = signal<string | undefined>(undefined);
const reading = signal(guided.value);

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

const width = matchMedia("(max-width: 899px)");
const narrow = signal(width.matches);
width.addEventListener("change", () => {
  narrow.value = width.matches;
});

/** Whether the table's places are tabs. */
export const isOnePlace = computed(() => narrow.value && isSeated.value && !past.value);
/** The place that fills the screen, or the middle of it. */
export const front = computed(() => (isOnePlace.value ? tab.value : "table"));

/** Bring the table to the front, on a screen where something else covers it. */
export function showTable() {
  if (front.value !== "table") show("table");
}
