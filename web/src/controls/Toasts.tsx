import { signal } from "@preact/signals";
import { useId, useLayoutEffect } from "preact/hooks";
import { isolated } from "./direction";

const SHOW_MS = 6000;
const current = signal<{ text: string } | undefined>(undefined);
/** The places for a toast that are in dialogs, with the one in front last. */
const inDialogs = signal<string[]>([]);

/** Say one sentence, over everything else, for a few seconds. */
export function toast(text: string) {
  const shown = { text };
  current.value = shown;
  setTimeout(() => {
    if (current.value === shown) current.value = undefined;
  }, SHOW_MS);
}

/** A dialog needs its own, since nothing outside one can show over it. */
export function Toasts({ inDialog }: { inDialog?: boolean }) {
  const id = useId();
  useLayoutEffect(() => {
    if (inDialog) inDialogs.value = [...inDialogs.value, id];
    return () => {
      inDialogs.value = inDialogs.value.filter((each) => each !== id);
    };
  }, []);
  const shown = (inDialogs.value.at(-1) ?? id) === id && current.value;
  return (
    <div class="toasts" role="alert">
      {shown && <p class="toast">{isolated(shown.text)}</p>}
    </div>
  );
}
