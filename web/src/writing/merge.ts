/** Putting two people's edits of one text together. */

import { diff3Merge, diffComm, diffIndices, type MergeRegion } from "node-diff3";

/** Sentences that both have changed, each in their own way. */
export interface Overlap {
  mine: string;
  theirs: string;
}
export type Piece = string | Overlap;

const SENTENCE = /[^\n.!?。！？؟]*[\n.!?。！？؟]*\s*/gu;
// In scripts that put no spaces between words, each character stands alone.
const WORD =
  /(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}])[\p{L}\p{N}\p{M}])+|./gsu;

const sentences = (text: string) => text.match(SENTENCE)?.filter(Boolean) ?? [];
const words = (text: string): string[] => text.match(WORD) ?? [];

// A diff takes time for each pair of equal parts. This many take a few hundredths of a second.
const MOST_PAIRS = 500_000;

function isQuickToCompare(was: string[], now: string[]) {
  const counts = new Map<string, number>();
  for (const part of was) counts.set(part, (counts.get(part) ?? 0) + 1);
  return now.reduce((pairs, part) => pairs + (counts.get(part) ?? 0), 0) <= MOST_PAIRS;
}

/** The stretches that at most one has changed, and those that both have. */
function regions(was: string[], mine: string[], theirs: string[]): MergeRegion<string>[] {
  if (isQuickToCompare(was, mine) && isQuickToCompare(was, theirs)) {
    return diff3Merge(mine, was, theirs);
  }
  return [{ conflict: { o: was, a: mine, b: theirs, oIndex: 0, aIndex: 0, bIndex: 0 } }];
}

export function isOverlap(piece: Piece): piece is Overlap {
  return typeof piece !== "string";
}

export function joined(pieces: Piece[], choose: (overlap: Overlap) => string) {
  return pieces.map((piece) => (isOverlap(piece) ? choose(piece) : piece)).join("");
}

/** One text after another, with a gap if they would run together. */
export function both(first: string, second: string, gap: string) {
  const touching = /\S/.test(first.slice(-1)) && /^\S/.test(second);
  return first + (touching ? gap : "") + second;
}

/**
 * Whole sentences are matched first, and words only in those that both have changed.
 * A `long` text has room for what both have added in one place. A name has not.
 */
export function merge(was: string, mine: string, theirs: string, long: boolean): Piece[] {
  if (theirs === was || theirs === mine) return [mine];
  return regions(sentences(was), sentences(mine), sentences(theirs)).flatMap((region) => {
    if (region.ok) return region.ok.join("");
    const { o, a, b } = region.conflict;
    return inWholeSentences(byWords(o.join(""), a.join(""), b.join(""), long));
  });
}

function byWords(was: string, mine: string, theirs: string, long: boolean): Piece[] {
  return regions(words(was), words(mine), words(theirs)).map((region) => {
    if (region.ok) return region.ok.join("");
    const { o, a, b } = region.conflict;
    return sideBySide(o, a, b, long) ?? { mine: a.join(""), theirs: b.join("") };
  });
}

/** Single words are too little to choose between. */
function inWholeSentences(pieces: Piece[]): Piece[] {
  if (!pieces.some(isOverlap)) return pieces;
  const [mine, theirs] = [joined(pieces, (it) => it.mine), joined(pieces, (it) => it.theirs)];
  if (!isQuickToCompare(sentences(mine), sentences(theirs))) return [{ mine, theirs }];
  return diffComm(sentences(mine), sentences(theirs)).map((part) =>
    part.common
      ? part.common.join("")
      : { mine: part.buffer1.join(""), theirs: part.buffer2.join("") },
  );
}

/** The stretch of `was` that an edit replaces, and what it puts there. */
function replacement(was: string[], now: string[]) {
  let [from, to, end] = [0, was.length, now.length];
  while (from < to && from < end && was[from] === now[from]) from++;
  while (from < to && from < end && was[to - 1] === now[end - 1]) [to, end] = [to - 1, end - 1];
  return { from, to, text: now.slice(from, end).join("") };
}

/** The library gives up on edits that merely touch. They fit together unless they share a word. */
function sideBySide(was: string[], mine: string[], theirs: string[], long: boolean) {
  let [first, second] = [replacement(was, theirs), replacement(was, mine)];
  if (second.from + second.to < first.from + first.to) [first, second] = [second, first];
  if (first.to > second.from) return undefined;
  const kept = (from: number, to?: number) => was.slice(from, to).join("");
  const inOnePlace = first.from === second.to;
  if (inOnePlace && !long) return undefined;
  const middle = inOnePlace
    ? bothAdditions(first.text, second.text)
    : first.text + kept(first.to, second.from) + second.text;
  return kept(0, first.from) + middle + kept(second.to);
}

function bothAdditions(theirs: string, mine: string) {
  // Words that were saved from another tab, or whose answer never came, are not added twice.
  if (/\S\s+\S/.test(mine) && theirs.includes(mine)) return theirs;
  if (/\S\s+\S/.test(theirs) && mine.includes(theirs)) return mine;
  // Words that go on with a line stay next to it, and a whole new line makes way for them.
  const lateness = (text: string) => Number(text.startsWith("\n")) - Number(text.endsWith("\n"));
  return lateness(mine) < lateness(theirs) ? both(mine, theirs, "\n") : both(theirs, mine, "\n");
}

/** Where a caret belongs once the text around it has changed. */
export function caretAfter(
  before: string,
  after: string,
  caret: number,
  splits = [sentences, words],
): number {
  const [split, ...finer] = splits;
  // Someone else's new line must not draw the caret away from the end of this one.
  if (!split) return caret === 0 && (before || /^\s/.test(after)) ? 0 : after.length;
  const [old, now] = [split(before), split(after)];
  if (!isQuickToCompare(old, now)) return Math.min(caret, after.length);
  let [counted, start, shift] = [0, 0, 0];
  for (const { buffer1, buffer1Content, buffer2Content } of diffIndices(old, now)) {
    start += old.slice(counted, buffer1[0]).join("").length;
    counted = buffer1[0];
    if (caret < start) break;
    const [gone, come] = [buffer1Content.join(""), buffer2Content.join("")];
    if (caret <= start + gone.length)
      return start + shift + caretAfter(gone, come, caret - start, finer);
    shift += come.length - gone.length;
  }
  return caret + shift;
}
