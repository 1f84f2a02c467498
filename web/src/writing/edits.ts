/** This tab's edits. They outlive their fields, and a page that opens takes up what was left. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { latestView } from "../link/connection";
import { keptDrafts } from "../link/drafts";
import { Edit, type Typed } from "./Edit";
import type { Text } from "./texts";

const edits = signal<Record<string, Edit>>({});

export function editOf(text: Text) {
  const edit = edits.peek()[text.id] ?? untracked(() => new Edit(text));
  edit.of = text;
  if (!edits.peek()[text.id]) edits.value = { ...edits.peek(), [text.id]: edit };
  return edit;
}

/** Those that need their writer before they can be saved. */
export const stuck = computed(() =>
  Object.values(edits.value).filter((edit) => edit.of.saving && edit.problem),
);

function saveAll() {
  for (const edit of Object.values(edits.value)) edit.save();
}

const arrived = computed(() => latestView.value !== undefined);
effect(() => {
  if (!arrived.value) return;
  untracked(() => {
    for (const draft of keptDrafts() as (Partial<Typed> | undefined)[]) {
      if (draft?.of) editOf(draft.of);
    }
    saveAll();
  });
});

// A phone gives a page no later word than that it is hidden.
document.addEventListener("visibilitychange", saveAll);
addEventListener("pagehide", saveAll);
