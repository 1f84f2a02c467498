import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { announce } from "./Announcer";
import { isolated } from "./direction";

const SHOW_MS = 6000;
const current = signal<{ text: string } | undefined>(undefined);

/** Say one sentence, over everything else, for a few seconds. */
export function toast(text: string) {
  const shown = { text };
  current.value = shown;
  if (document.querySelector("dialog")) announce(text);
  setTimeout(() => {
    if (current.value === shown) current.value = undefined;
  }, SHOW_MS);
}

export function Toasts() {
  const box = useRef<HTMLDivElement>(null);
  const shown = current.value;
  // As a popover it shows over an open dialog too. The one shown last is on top.
  useLayoutEffect(() => {
    box.current?.togglePopover?.(false);
    if (shown) box.current?.togglePopover?.(true);
  }, [shown]);
  return (
    <div ref={box} class="toast" popover="manual" role="alert" hidden={!shown}>
      {shown && isolated(shown.text)}
    </div>
  );
}
