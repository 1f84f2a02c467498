import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { toast } from "../controls/Toasts";
import { readHistory } from "../link/history";
import { atTheEnd, cutShort, liveLines, type StoryLine } from "../link/lines";
import { lines, past } from "../link/view";
import { tab } from "../table/place";
import { Told } from "./Told";

const NEAR_THE_END_PX = 60;
// A snapshot with fewer lines than this holds the whole story, unless it says otherwise.
const A_SCREENFUL = 60;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
// A longer silence than this is another evening.
const BREAK_MS = 6 * 60 * 60 * 1000;

function Entry({ line, newDay }: { line: StoryLine; newDay: boolean }) {
  return useMemo(
    () => (
      <>
        {newDay && <h3 class="eyebrow">{DAY.format(line.at)}</h3>}
        <Told line={line} skipped />
      </>
    ),
    [line, newDay],
  );
}

export function Story({ hidden }: { hidden: boolean }) {
  const log = useRef<HTMLDivElement>(null);
  // How far from the end the reader was when earlier lines were put in above.
  const fromTheEnd = useRef<number>(undefined);
  const [firstOfAll, setFirstOfAll] = useState<string>();
  const shown = lines.value;
  useLayoutEffect(() => {
    const box = log.current;
    const back = fromTheEnd.current ?? (atTheEnd.peek() ? 0 : undefined);
    if (box && back !== undefined) box.scrollTo(0, box.scrollHeight - back);
    fromTheEnd.current = undefined;
  }, [shown, tab.value, hidden]);
  function noteScroll({ currentTarget: box }: { currentTarget: HTMLElement }) {
    atTheEnd.value = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX;
  }
  async function readBack() {
    const earliest = shown[0];
    const page = await readHistory({}, earliest).catch((error: Error) => toast(error.message));
    if (!page || !log.current || lines.value[0]?.id !== earliest?.id) return;
    fromTheEnd.current = log.current.scrollHeight - log.current.scrollTop;
    liveLines.value = [...page.lines, ...lines.value];
    if (!page.more) setFirstOfAll(lines.value[0]?.id);
  }
  const mayHaveMore = shown.length >= A_SCREENFUL || cutShort.value;
  const more = !past.value && mayHaveMore && shown[0]?.id !== firstOfAll;
  return (
    <div
      ref={log}
      class="log"
      role="log"
      aria-label="Story"
      // The announcer reads new lines out, also while this is out of sight.
      aria-live="off"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
      tabIndex={0}
      hidden={hidden}
      onScroll={noteScroll}
    >
      {more && (
        <Button look="link" onClick={readBack}>
          Read further back
        </Button>
      )}
      {shown.map((line, place) => (
        <Entry
          key={line.id}
          line={line}
          newDay={line.at - (shown[place - 1] ?? line).at > BREAK_MS}
        />
      ))}
    </div>
  );
}
