import { standing } from "../link/view";
import type { CharacterView } from "../protocol";

export function Boxes(props: { boxes: number; marked: number; promised: number }) {
  const state = (box: number) => {
    if (box < props.marked) return "box marked";
    return box < props.marked + props.promised ? "box promised" : "box";
  };
  return (
    <span class="boxes" aria-hidden="true">
      {Array.from({ length: props.boxes }, (_, box) => (
        <span key={box} class={state(box)} />
      ))}
    </span>
  );
}

/** `asked` is a price that has been named and not yet accepted. */
export function Stress({ character, asked = 0 }: { character: CharacterView; asked?: number }) {
  const boxes = standing.value.stress_boxes;
  const { stress, promised } = character;
  const label = `Stress ${stress} of ${boxes}${promised ? `, and ${promised} promised` : ""}`;
  return (
    <div class="stress" role="img" aria-label={label}>
      <Boxes boxes={boxes} marked={stress} promised={promised + asked} />
      <b>{stress}</b>
    </div>
  );
}
