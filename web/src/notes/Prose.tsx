import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

const renderer = signal<typeof import("./markdown") | undefined>(undefined);

async function load() {
  renderer.value = await import("./markdown");
}

/** Markdown. It shows as typed until the renderer has come. */
export function Prose({ text }: { text: string }) {
  useEffect(() => void load(), []);
  const loaded = renderer.value;
  const html = useMemo(() => loaded?.toHtml(text), [text, loaded]);
  if (html === undefined) return <p dir="auto">{text}</p>;
  return <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}
