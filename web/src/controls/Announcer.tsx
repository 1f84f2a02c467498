import { signal } from "@preact/signals";
import { useState } from "preact/hooks";

// A screen reader has taken the words long before this.
const KEPT_MS = 3000;
const MOST_KEPT = 5;

const sayings = signal<{ number: number; text: string }[]>([]);
let said = 0;
let forgetting: number | undefined;

/** Have a screen reader say this, whichever part of the table is in sight. */
export function announce(text: string) {
  sayings.value = [...sayings.peek(), { number: ++said, text }].slice(-MOST_KEPT);
  clearTimeout(forgetting);
  forgetting = setTimeout(takeBackAnnouncements, KEPT_MS);
}

export function takeBackAnnouncements() {
  sayings.value = [];
}

/** A dialog needs its own, since all that is behind it goes silent. */
export function Announcer() {
  const [before] = useState(said);
  return (
    <div class="unseen announcer" aria-live="polite">
      {sayings.value.map(({ number, text }) => number > before && <p key={number}>{text}</p>)}
    </div>
  );
}
