/** Reading the view. These are used only once the first snapshot has come. */

import { computed } from "@preact/signals";
import type { CharacterView, Commands, Offer, View } from "../protocol";
import { latestView, outbox, presence, type Sending, send } from "./connection";

export const view = computed(() => latestView.value as View);
export const rules = computed(() => view.value.rules);
export const isGm = computed(() => view.value.you.role === "gm");
export const isSeated = computed(() => view.value.you.seat !== null);

export function inOrder<Thing extends { order: number }>(things: Record<string, Thing> = {}) {
  return Object.values(things).sort((a, b) => a.order - b.order);
}

const charactersById = computed(() => view.value.characters);
export const characters = computed(() => inOrder(charactersById.value));
export const myCharacters = computed(() => characters.value.filter(isMine));

export function characterOf(id: string | null | undefined): CharacterView | undefined {
  return id ? charactersById.value[id] : undefined;
}

export function isMine(character: CharacterView | undefined) {
  return character?.seat === view.value.you.seat;
}

export function isInPlay(character: CharacterView) {
  return character.status === "active" || character.status === "out";
}

export function playerOf(character: CharacterView) {
  return view.value.seats[character.seat]?.name ?? "";
}

export function isAway(seat: string) {
  return presence.value !== undefined && !presence.value.seats.includes(seat);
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
  const offer = view.value.offers[key];
  return (
    offer && {
      ...offer,
      key,
      busy: outbox.letters.value.some((letter) => letter.offer === key),
      async make(more, how) {
        const args = { ...offer.args, ...more } as Commands[Name];
        return (await send(name, args, { offer: key, ...how })).ok;
      },
    }
  );
}
