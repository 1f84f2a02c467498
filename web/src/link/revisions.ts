/**
 * A move on a card names the revision that its maker saw, and is refused if the card has changed.
 * A change that they made themselves a moment before is no surprise: Push, and then Roll.
 */

import type { ReadonlySignal } from "@preact/signals";
import type { View } from "../protocol";
import type { Letter } from "./outbox";

/** Watch the card that a command is about to change. Call `stop` when the command is answered. */
export function watchCard(view: ReadonlySignal<View | undefined>, card: unknown) {
  const versions: View[] = [];
  const cardIn = (version: View | undefined) => version?.cards[String(card)];
  const stop = view.subscribe((latest) => {
    if (latest && cardIn(latest)?.revision !== cardIn(versions.at(-1))?.revision) {
      versions.push(latest);
    }
  });

  /** A later move, as it would have been made with that change in sight. */
  function catchUp(letter: Letter): Letter {
    const [before, after] = versions;
    // A second change is someone else's, and a new stage is news, such as dice that have fallen.
    if (versions.length !== 2 || cardIn(before)?.stage !== cardIn(after)?.stage) return letter;
    const [saw, sees] = [before, after].map((version) => version?.offers[letter.offer ?? ""]?.args);
    const { args } = letter.command;
    if (!saw || !sees || saw.card !== card) return letter;
    if (Object.entries(saw).some(([name, value]) => value !== args[name])) return letter;
    return { ...letter, command: { ...letter.command, args: { ...args, ...sees } } };
  }
  return { stop, catchUp };
}
