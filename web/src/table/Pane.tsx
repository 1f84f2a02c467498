import type { ComponentChildren } from "preact";
import { front, type Tab } from "./place";

interface PaneProps {
  tab: Tab;
  look: string;
  label: string;
  children: ComponentChildren;
}

/** One of the table's places. A phone shows one at a time, which is then the page's main part. */
export function Pane({ tab, look, label, children }: PaneProps) {
  const role = front.value === tab ? "main" : "complementary";
  return (
    <section class={`pane ${look}`} role={role} aria-label={label}>
      {children}
    </section>
  );
}
