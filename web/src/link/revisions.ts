/**
 * A move on a card names the revision that its maker saw, and is refused if the card has changed.
 * A change that they made themselves a moment before is no surprise: Push, and then Roll.
 */

import type { Answer } from "../protocol";
import type { Command, Letter } from "./outbox";

/** Whether another waiting move is on the same card as this one. */
export function isFollowed({ id, args }: Command, letters: Letter[]) {
  const others = letters.filter(({ command }) => command.id !== id);
  return Boolean(args.card) && others.some(({ command }) => command.args.card === args.card);
}

/** A waiting move, as it would have been made with an earlier move's changes in sight. */
export function caughtUp(letter: Letter, { offers }: Answer): Letter {
  const change = offers?.[letter.offer ?? ""];
  const { args } = letter.command;
  // If the offer was already different, someone else had changed it.
  if (!change || Object.entries(change.before).some(([name, value]) => value !== args[name])) {
    return letter;
  }
  return { ...letter, command: { ...letter.command, args: { ...args, ...change.after } } };
}
