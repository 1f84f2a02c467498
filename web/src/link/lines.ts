/** The stretch of the story that this tab holds. */

import { signal } from "@preact/signals";
import { announce, takeBackAnnouncements } from "../controls/Announcer";
import type { LineView, Roll } from "../protocol";

// Dropping a line shifts all the others, which is slow on a phone, so they go many at a time.
const LINES_KEPT = 70;
const MOST_LINES = 100;
// More than any move tells. A spectator's update can hold many moves.
const MOST_ANNOUNCED = 10;

export interface StoryLine extends LineView {
  /** When it reached this tab as news. Lines from a snapshot have none, and their dice lie still. */
  arrived?: number;
}

export const liveLines = signal<StoryLine[]>([]);
/** False while someone is reading back, when no line may be dropped from under them. */
export const atTheEnd = signal(true);
/** True if the snapshot's lines were so long that it left out earlier ones. */
export const cutShort = signal(false);
/** Counts the times that lines already told may have come to read differently. */
export const retellings = signal(0);

/** The story with more lines, which may undo earlier ones. */
export function continued(story: StoryLine[], news: LineView[], arrived?: number) {
  const voided = new Set(news.flatMap((line) => line.voids ?? []));
  return [...story, ...news.map((line) => ({ ...line, arrived }))].map((line) =>
    voided.has(line.id) ? { ...line, void: true } : line,
  );
}

export function spoken({ text, roll }: LineView) {
  if (!roll) return text;
  const dice = `${text} Rolled ${roll.faces.join(", ")}.`;
  return isGraded(roll) ? `${dice} The result is ${roll.outcome}.` : dice;
}

/** Whether a roll is read as good or bad, and not as a number. */
export function isGraded({ kind }: Roll) {
  return kind === "action" || kind === "fortune";
}

function readOut(news: LineView[]) {
  if (news.length > 0) announce(news.slice(-MOST_ANNOUNCED).map(spoken).join(" "));
}

export function takeIn(news: LineView[]) {
  if (news.length === 0) return;
  readOut(news);
  const all = continued(liveLines.value, news, performance.now());
  liveLines.value = atTheEnd.value && all.length > MOST_LINES ? all.slice(-LINES_KEPT) : all;
}

/** Take a snapshot's lines. Earlier ones stay if they lead up to these and still hold. */
export function startOver(latest: LineView[], sameRole: boolean) {
  const held = liveLines.value;
  const joins = held.findIndex(({ id }) => id === latest[0]?.id);
  const struck = latest.some((line) => line.strikes && !held.some(({ id }) => id === line.id));
  const holds = joins >= 0 && sameRole && !struck;
  if (!holds) {
    retellings.value += 1;
    takeBackAnnouncements();
  }
  const heardUntil = held.at(-1)?.at;
  if (heardUntil) readOut(latest.filter(({ at }) => at > heardUntil));
  liveLines.value = continued(holds ? held.slice(0, joins) : [], latest);
}
