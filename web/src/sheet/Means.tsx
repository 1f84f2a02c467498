import { Button } from "../controls/Button";
import { Track } from "../controls/Track";
import { send } from "../link/connection";
import { fundsName, rules, title } from "../link/view";
import type { Commands } from "../protocol";
import type { SheetProps } from "./Sheet";

const WAYS: Record<Commands["coin.move"]["way"], string> = {
  take: "Take from the crew",
  give: "Give to the crew",
  stash: "Stash",
  withdraw: "Draw on the stash",
  earn: "Earn",
  spend: "Spend",
};

export function Means({ character: { id, means }, editable }: SheetProps) {
  if (!means) return null;
  const { purse, stash } = rules.value.crew;
  return (
    <section class="stack ruled">
      <Track label={title(fundsName.value)} value={means.coin} length={purse} tone="past" />
      <p class="dim">
        Stash {means.stash} of {stash} · Lifestyle {means.lifestyle} · Retirement:{" "}
        {means.retirement}
      </p>
      {editable && (
        <div class="chips">
          {(Object.keys(WAYS) as (keyof typeof WAYS)[]).map((way) => (
            <Button
              repeats
              key={way}
              look="chip"
              onClick={() => send("coin.move", { character: id, way })}
            >
              {WAYS[way]}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
