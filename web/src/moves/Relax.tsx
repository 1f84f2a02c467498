import { useState } from "preact/hooks";
import { Choices, toggled } from "../controls/Choices";
import { Field } from "../controls/Field";
import { percent } from "../dice/Odds";
import { fortuneChoices, fortuneStats, statName } from "../dice/stats";
import { useDraft } from "../link/drafts";
import { characters, move, view } from "../link/view";
import type { CharacterView } from "../protocol";
import { myCharacter } from "../table/place";
import { ActingAs, MoveDialog } from "./MoveDialog";

export function relaxLabel(stat: string | null) {
  return stat ? `Suggest ${statName(stat)} to the GM` : "Roll and clear all stress";
}

interface RelaxStatProps {
  character: CharacterView;
  stat: string | null;
  onChoose: (stat: string | null) => void;
}

export function RelaxStat({ character, stat, onChoose }: RelaxStatProps) {
  const pool = view.value.fortune[fortuneStats(character)[stat ?? ""] ?? view.value.luck];
  return (
    <>
      <Choices
        titled
        label="Roll on"
        choices={fortuneChoices(character)}
        chosen={stat}
        onChoose={onChoose}
      />
      <p class="dim">
        All stress clears, whatever the dice say. The chance that no trouble comes of it is{" "}
        {percent(pool ? pool.good + pool.critical : 0)}.
      </p>
    </>
  );
}

/** `who` is given when the GM relaxes a player's character. */
export function RelaxDialog({ who }: { who?: CharacterView }) {
  const activity = useDraft("relax", "");
  const [stat, setStat] = useState<string | null>(null);
  const [invited, setInvited] = useState<string[]>([]);
  const character = who ?? myCharacter.value;
  if (!character) return null;
  const others = characters.value.filter(
    (each) => each.status === "active" && each.id !== character.id,
  );
  const along = invited.filter((id) =>
    others.some((other) => other.id === id && !other.bar_to_relaxing),
  );
  return (
    <MoveDialog
      help="downtime"
      title="Relax"
      move={move("relax", character.id)}
      args={{ activity: activity.value, stat, along }}
      drafts={[activity]}
      action={relaxLabel(stat)}
    >
      {!who && <ActingAs />}
      <Field
        long
        required
        autofocus
        label={`How does ${character.name} unwind?`}
        placeholder="Cards until dawn, in the back of a fish market."
        draft={activity}
      />
      <RelaxStat character={character} stat={stat} onChoose={setStat} />
      {others.length > 0 && (
        <Choices
          titled
          label="Invite along"
          choices={others.map(({ id, name, bar_to_relaxing }) => ({
            value: id,
            label: <bdi>{name}</bdi>,
            why: bar_to_relaxing ?? false,
          }))}
          chosen={along}
          onChoose={(id) => setInvited(toggled(along, id))}
        />
      )}
    </MoveDialog>
  );
}
