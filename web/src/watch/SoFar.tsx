import { useMemo } from "preact/hooks";
import { isolated } from "../controls/direction";
import { useHistory } from "../link/history";
import { retellings, type StoryLine } from "../link/lines";
import { characters, inOrder, isInPlay, lines, part } from "../link/view";
import { Line } from "../story/Line";

const MOMENTS = 4;
const NAMES = new Intl.ListFormat("en");

function situation() {
  const names = NAMES.format(characters.value.filter(isInPlay).map(({ name }) => name));
  const [job, pins] = [part("job"), inOrder(part("plan"))];
  const paid = pins.reduce((sum, pin) => sum + pin.cost, 0);
  const price = paid > 0 ? `, for ${paid} stress` : "";
  return [
    names ? `The crew is ${names}.` : "The crew is still gathering.",
    job && (job.name ? `The job is ${job.name}.` : "They are on a job."),
    pins.length === 1 && `They have flashed back once${price}.`,
    pins.length > 1 && `They have flashed back ${pins.length} times${price && `${price} in all`}.`,
  ];
}

/** The session's moments. They are fetched once, so that a crowd does not ask after every move. */
function useMoments() {
  const since = part("session_began");
  const fetched = useHistory({ only: "moments", since }).found?.lines.toReversed() ?? [];
  // The tab holds only the last lines, so what they told is remembered here as they pass.
  const { heard, undone } = useMemo(
    () => ({ heard: new Map<string, StoryLine>(), undone: new Set<string>() }),
    [since, retellings.value],
  );
  for (const line of lines.value) {
    if (line.moment) heard.set(line.id, line);
    for (const id of line.voids ?? []) undone.add(id);
  }
  return [...fetched.filter(({ id }) => !heard.has(id)), ...heard.values()]
    .filter((line) => !line.void && !undone.has(line.id) && line.at >= since)
    .sort((a, b) => a.at - b.at);
}

/** For someone who arrives late. */
export function SoFar() {
  const moments = useMoments();
  return (
    <details class="so-far" open>
      <summary class="eyebrow">So far in session {part("session")}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it */}
      <div class="stack" tabIndex={0}>
        <p>{isolated(situation().filter(Boolean).join(" "))}</p>
        {moments.slice(-MOMENTS).map((line) => (
          <Line key={line.id} line={{ ...line, roll: undefined }} />
        ))}
      </div>
    </details>
  );
}
