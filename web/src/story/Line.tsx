import { isolated } from "../controls/direction";
import { Dice } from "../dice/Dice";
import type { StoryLine } from "../link/lines";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function dateOf({ at }: { at: number }) {
  return DATE.format(at);
}

export function Line({ line }: { line: StoryLine }) {
  const actor = line.actor && line.text.startsWith(line.actor) ? line.actor : "";
  const rest = line.text.slice(actor.length);
  const marks = [line.private && "Private", line.void && "Undone"].filter(Boolean);
  return (
    <div class="line" data-tone={line.tone} data-void={line.void} data-private={line.private}>
      <p title={dateOf(line)}>
        {actor && <bdi class="actor">{actor}</bdi>}
        {isolated(rest)}
      </p>
      {line.roll && <Dice roll={line.roll} arrived={line.arrived} />}
      {marks.length > 0 && <small>{marks.join(" · ")}</small>}
    </div>
  );
}
