import { Dice } from "../dice/Dice";
import type { StoryLine } from "../link/connection";

export function Line({ line }: { line: StoryLine }) {
  const actor = line.actor && line.text.startsWith(line.actor) ? line.actor : "";
  return (
    <div class="line" data-tone={line.tone}>
      <p title={new Date(line.at).toLocaleString()}>
        {actor && <bdi>{actor}</bdi>}
        {line.text.slice(actor.length)}
      </p>
      {line.roll && <Dice roll={line.roll} arrived={line.arrived} />}
    </div>
  );
}
