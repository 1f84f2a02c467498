import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { lines, type StoryLine } from "../link/connection";
import { tab } from "../table/place";
import { Line } from "./Line";

const NEAR_THE_END_PX = 60;

function Entry({ line }: { line: StoryLine }) {
  return useMemo(() => <Line line={line} />, [line]);
}

export function Story() {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  // Keep to the newest line, unless the reader has scrolled back.
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines.value, tab.value]);
  function noteScroll({ currentTarget: box }: { currentTarget: HTMLElement }) {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX;
  }
  return (
    <aside class="story" aria-label="Story">
      <h2 class="eyebrow">Story</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it */}
      <div ref={log} class="log" role="log" aria-label="Story" tabIndex={0} onScroll={noteScroll}>
        {lines.value.map((line) => (
          <Entry key={line.id} line={line} />
        ))}
      </div>
    </aside>
  );
}
