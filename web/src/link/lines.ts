/** The stretch of the story that this tab holds. */

import { signal } from "@preact/signals";
import type { LineView } from "../protocol";

const LINES_KEPT = 200;

export interface StoryLine extends LineView {
  /** When it reached this tab as news. Lines from a snapshot have none, and their dice lie still. */
  arrived?: number;
}

export const lines = signal<StoryLine[]>([]);
/** False while someone is reading back, when no line may be dropped from under them. */
export const atTheEnd = signal(true);

export function takeIn(news: LineView[]) {
  if (news.length === 0) return;
  const arrived = performance.now();
  const voided = new Set(news.flatMap((line) => line.voids ?? []));
  const all = [...lines.value, ...news.map((line) => ({ ...line, arrived }))].map((line) =>
    voided.has(line.id) ? { ...line, void: true } : line,
  );
  lines.value = atTheEnd.value ? all.slice(-LINES_KEPT) : all;
}
