import { isolated } from "../controls/direction";
import { useHistory } from "../link/history";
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

/** For someone who arrives late. */
export function SoFar() {
  const since = part("session_began");
  // Fetched once. What follows comes live, so that a crowd does not ask again after every move.
  const before = useHistory({ only: "moments", since }).found?.lines.toReversed() ?? [];
  const live = new Set(lines.value.flatMap((line) => [line.id, ...(line.voids ?? [])]));
  const moments = [...before.filter(({ id }) => !live.has(id)), ...lines.value].filter(
    (line) => line.moment && !line.void && line.at >= since,
  );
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
