import { useMemo } from "preact/hooks";
import { onDemand } from "../controls/onDemand";

const renderer = onDemand(() => import("./markdown"));

/** Markdown. It shows as typed until the renderer has come. */
export function Prose({ text }: { text: string }) {
  const loaded = renderer();
  const html = useMemo(() => loaded?.toHtml(text), [text, loaded]);
  if (html === undefined) return <p dir="auto">{text}</p>;
  return <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}
