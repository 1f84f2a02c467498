import { Button } from "../controls/Button";
import { type Choice, Choices, named } from "../controls/Choices";
import { Fold } from "../controls/Fold";
import { SharedText } from "../controls/SharedText";
import { Stepper } from "../controls/Stepper";
import { statChoices } from "../dice/stats";
import { send } from "../link/connection";
import { inOrder, isGm, move, part } from "../link/view";
import type { ActionRollView, Commands } from "../protocol";
import { harmName } from "../sheet/Harm";
import { rollGoal } from "../writing/texts";
import type { RollProps } from "./Action";

const POSITIONS: Choice<ActionRollView["position"]>[] = [
  { value: "bad", label: "Bad" },
  { value: "even", label: "Even" },
  { value: "good", label: "Good" },
];

/** The terms that the roller and the GM can both set. */
export function Situation({ card, roller }: RollProps) {
  if (!move("action.terms", card.id)) return null;
  const set = setterOf(card);
  const mayChange = card.action_set_by === "roller" || (card.action_set_by === "gm" && isGm.value);
  const actions = (
    <Choices<string | null>
      label="Action"
      choices={statChoices(roller.actions)}
      chosen={card.action}
      onChoose={(action) => set({ action })}
    />
  );
  return (
    <>
      {!card.action && actions}
      {!card.footing && <Difficulty card={card} />}
      <RelevantHarm card={card} roller={roller} />
      {card.action && mayChange && (
        <Fold summary={card.flashback ? "Change the action" : "Change the action or goal"}>
          {actions}
          {!card.flashback && <SharedText text={rollGoal(card.id, roller.name)} />}
        </Fold>
      )}
    </>
  );
}

function setterOf(card: ActionRollView) {
  return (terms: Omit<Commands["action.terms"], "card">) =>
    send("action.terms", { card: card.id, ...terms });
}

function Difficulty({ card }: { card: ActionRollView }) {
  const [set, factions] = [setterOf(card), inOrder(part("factions"))];
  return (
    <>
      <div class="row situation">
        <span class="dim">{isGm.value ? "Position" : "Position (ask the GM)"}</span>
        <Choices
          label="Position"
          look="segment"
          choices={POSITIONS}
          chosen={card.position}
          onChoose={(position) => set({ position })}
        />
      </div>
      <Fold summary="Set a target">
        <Choices
          label="Target"
          choices={named(factions)}
          chosen={factions.find(({ name }) => name === card.target)?.id ?? ""}
          onChoose={(target) => set({ target })}
        />
        <div class="row">
          <Stepper
            label="Target's level"
            value={card.target_level ?? part("crew").level}
            most={part("highest_level")}
            onChange={(target_level) => set({ target_level })}
          />
          {card.target_level !== null && (
            <Button look="link" onClick={() => set({ target_level: null })}>
              No target
            </Button>
          )}
        </div>
      </Fold>
    </>
  );
}

function RelevantHarm({ card, roller }: RollProps) {
  if (!move("action.harm", card.id)) return null;
  const harms = inOrder(roller.harm);
  const levels = [...new Set(harms.map(({ level }) => level))].sort();
  const names = (level: number) =>
    harms.flatMap((each) => (each.level === level ? each.text || harmName(level) : [])).join(", ");
  const label = (level: number) => (
    <>
      <bdi>{names(level)}</bdi> · {card.unhurt_by.includes(level) ? "set aside" : "counts"}
    </>
  );
  return (
    <Choices
      titled
      label="Harm counts unless it has no bearing here. Press it to set it aside."
      choices={levels.map((value) => ({ value, label: label(value) }))}
      chosen={levels.filter((level) => !card.unhurt_by.includes(level))}
      onChoose={(level) =>
        send("action.harm", { card: card.id, level, relevant: card.unhurt_by.includes(level) })
      }
    />
  );
}
