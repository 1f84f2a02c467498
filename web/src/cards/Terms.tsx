/** What goes into an action roll's pool, and the ways to change it. */

import { Button, Caution, MoveButton } from "../controls/Button";
import { type Choice, Choices, named } from "../controls/Choices";
import { isolated } from "../controls/direction";
import { Field } from "../controls/Field";
import { Fold } from "../controls/Fold";
import { Stepper } from "../controls/Stepper";
import { statChoices } from "../dice/stats";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { characters, inOrder, isGm, isMine, type Move, move, part } from "../link/view";
import type { ActionRollView, Commands, Term } from "../protocol";
import type { RollProps } from "./Action";

const POSITIONS: Choice<ActionRollView["position"]>[] = [
  { value: "bad", label: "Bad" },
  { value: "even", label: "Even" },
  { value: "good", label: "Good" },
];

function termLabel({ source, label, dice }: Term) {
  if (source === "action") return `${label} ${dice}`;
  if (dice === 0) return label;
  return `${label} ${dice > 0 ? "+" : "−"}${Math.abs(dice)}`;
}

function removal(card: string, { source, id }: Term): Move | undefined {
  if (source === "push") return move("action.unpush", card);
  if (source === "bargain") return move("bargain.drop", card);
  if (source === "assist") return move("action.unassist", card, id ?? "");
  return source === "ability" ? move("ability.drop", card, id ?? "") : undefined;
}

export function Terms({ card }: RollProps) {
  const assists = (mine: boolean) =>
    characters.value
      .filter((character) => isMine(character) === mine)
      .flatMap(({ id }) => move("action.assist", card.id, id) ?? []);
  return (
    <>
      <div class="chips">
        {card.terms.map((term) => {
          const remove = removal(card.id, term);
          const label = termLabel(term);
          return remove ? (
            <MoveButton key={remove.key} move={remove} look="chip term" label={`Remove: ${label}`}>
              {isolated(label)} <span class="dim">✕</span>
            </MoveButton>
          ) : (
            <span key={label} class="chip term">
              {isolated(label)}
            </span>
          );
        })}
      </div>
      <MoveChips moves={assists(true)} />
      {assists(false).length > 0 && (
        <Fold summary="Assist for a player">
          <MoveChips moves={assists(false)} />
        </Fold>
      )}
    </>
  );
}

export function MoveChips({ moves }: { moves: Move[] }) {
  if (moves.length === 0) return null;
  return (
    <>
      <div class="chips">
        {moves.map((each) => (
          <MoveButton key={each.key} move={each} look={each.warning ? "chip risky" : "chip"}>
            + {isolated(each.label ?? "")}
          </MoveButton>
        ))}
      </div>
      {moves
        .filter((each) => each.warning)
        .map((each) => (
          <Caution key={each.key} move={{ warning: `${each.label}: ${each.warning}` }} />
        ))}
    </>
  );
}

export function Boosts({ card, roller }: RollProps) {
  const moves = [
    move("action.push", card.id),
    ...inOrder(roller.abilities).map(({ id }) => move("ability.apply", card.id, id)),
  ];
  return <MoveChips moves={moves.flatMap((each) => each ?? [])} />;
}

/** The terms that the roller and the GM can both set. */
export function Situation({ card, roller }: RollProps) {
  const goal = useDraft(`goal:${card.id}`, card.goal);
  if (!move("action.terms", card.id)) return null;
  const set = (terms: Omit<Commands["action.terms"], "card">) =>
    send("action.terms", { card: card.id, ...terms });
  async function saveGoal() {
    if (goal.value === card.goal || (await set({ goal: goal.value })).ok) goal.clear();
  }
  const factions = inOrder(part("factions"));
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
      <div class="row situation">
        <span class="dim">Position</span>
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
      {card.action && mayChange && (
        <Fold summary={card.flashback ? "Change the action" : "Change the action or goal"}>
          {actions}
          {!card.flashback && <Field label="Goal" draft={goal} onBlur={saveGoal} />}
        </Fold>
      )}
    </>
  );
}
