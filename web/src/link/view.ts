/** Reading the view. These are used only once the first snapshot has come. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { CharacterView, Commands, Offer, View } from "../protocol";
import { latestView, outbox, presence, type Sending, send } from "./connection";
import { liveLines, type StoryLine } from "./lines";

/** A moment of the past, which a replay shows in place of the present. */
export const past = signal<{ view: View; lines: StoryLine[] } | undefined>(undefined);
export const view = computed(() => past.value?.view ?? (latestView.value as View));
export const lines = computed(() => past.value?.lines ?? liveLines.value);

const watched = new Map<string, ReadonlySignal<unknown>>();
// Offers come and go with their cards. Forgetting one that is still in use does no harm.
const MOST_WATCHED = 5000;

/** Read a little of the view. Whatever does is redrawn only when that much changes. */
function watch<T>(key: string, read: () => T): T {
  if (watched.size > MOST_WATCHED) watched.clear();
  const known = watched.get(key) ?? computed(read);
  watched.set(key, known);
  return known.value as T;
}

export function part<Name extends keyof View>(name: Name): View[Name] {
  return watch(name, () => view.value[name]);
}

export const rules = computed(() => part("rules"));
export const isGm = computed(() => part("you").role === "gm");
export const isSeated = computed(() => part("you").seat !== null);

export function inOrder<Thing extends { order: number }>(things: Record<string, Thing> = {}) {
  return Object.values(things).sort((a, b) => a.order - b.order);
}

export const characters = computed(() => inOrder(part("characters")));
export const myCharacters = computed(() => characters.value.filter(isMine));

export function characterOf(id: string | null | undefined): CharacterView | undefined {
  return id ? watch(`character ${id}`, () => part("characters")[id]) : undefined;
}

export function isMine(character: CharacterView | undefined) {
  return character?.seat === part("you").seat;
}

/** Those whom a GM holds, often for a player who has yet to come. */
export function spareCharacters() {
  return characters.value.filter(({ seat }) => part("seats")[seat]?.role === "gm");
}

export function isInPlay(character: CharacterView) {
  return character.status === "active" || character.status === "out";
}

export function playerOf(character: CharacterView) {
  return part("seats")[character.seat]?.name ?? "";
}

export function isAway(seat: string) {
  return !past.value && presence.value !== undefined && !presence.value.seats.includes(seat);
}

export function isGmHere() {
  return Object.values(part("seats")).some((seat) => seat.role === "gm" && !isAway(seat.id));
}

export function title(word: string) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** An offer from the server, ready to be taken up. */
export interface Move<Name extends keyof Commands = keyof Commands> extends Offer {
  key: string;
  /** Already sent, and not yet answered. */
  busy: boolean;
  make(more?: Partial<Commands[Name]>, how?: Sending): Promise<boolean>;
}

export function move<Name extends keyof Commands>(
  name: Name,
  ...subjects: string[]
): Move<Name> | undefined {
  const key = [name, ...subjects].join(":");
  const offer = watch(`offer ${key}`, () => part("offers")[key]);
  return (
    offer && {
      ...offer,
      key,
      busy: watch(`busy ${key}`, () => outbox.letters.value.some((each) => each.offer === key)),
      async make(more, how) {
        const args = { ...offer.args, ...more } as Commands[Name];
        return (await send(name, args, { offer: key, ...how })).ok;
      },
    }
  );
}

/** What the crew's holdings come to, and with `tier` all that only a crew with a tier has. */
export const standing = computed(() => part("standing"));
export const tier = computed(() => standing.value.tier);
export const levelName = computed(() => title(rules.value.crew.level_name));
export const fundsName = computed(() => rules.value.crew.funds_name);
