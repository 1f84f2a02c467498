import { signal } from "@preact/signals";
import { useState } from "preact/hooks";

// A screen reader has taken the words long before this.
const KEPT_MS = 3000;

const sayings = signal<{ number: number; text: string }[]>([]);
let said = 0;

/** Have a screen reader say this, whichever part of the table is in sight. */
export function announce(text: string) {
  const saying = { number: ++said, text };
  sayings.value = [...sayings.peek(), saying];
  setTimeout(() => {
    sayings.value = sayings.peek().filter((each) => each !== saying);
  }, KEPT_MS);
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
