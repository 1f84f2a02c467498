import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface FoldProps {
  summary: ComponentChildren;
  look?: string;
  children: ComponentChildren;
}

/** A folded panel. What is in it is drawn, and fetched, only while it is open. */
export function Fold({ summary, look, children }: FoldProps) {
  const [open, setOpen] = useState(false);
  return (
    <details class={look} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
