/** The GM's side of a consequence. */

import { runningClocks } from "../clocks/Clocks";
import { Button, MoveButton } from "../controls/Button";
import { type Choice, Choices, named, worded } from "../controls/Choices";
import { Field } from "../controls/Field";
import { Fold } from "../controls/Fold";
import { Form } from "../controls/Form";
import { Stepper } from "../controls/Stepper";
import { Switch } from "../controls/Switch";
import { useDraft, useForm } from "../link/drafts";
import { move, part, rules, tier, title } from "../link/view";
import type { ActionRollView, Consequence } from "../protocol";
import { CONSEQUENCE_NAME } from "../protocol";
import { harmChoices } from "../sheet/Harm";
import type { RollProps } from "./Action";

const TENSES: Choice<Consequence["tense"]>[] = [
  { value: "past", label: "In the past" },
  { value: "present", label: "In the present" },
];
const NO_HARM = { value: 0, label: "No harm" };

/** A consequence's ticks, as far as this seat may know them. */
export function ticksOf(card: ActionRollView) {
  return card.consequence?.ticks ?? part("hidden_ticks")?.[card.id];
}

export function Naming({ card, roller }: RollProps) {
  const before = { ...card.consequence, ticking: ticksOf(card) };
  const position = card.footing && rules.value.ladders.positions[card.footing.position];
  const form = useForm(`consequence:${card.id}`, {
    words: before.words ?? "",
    reduced: before.reduced ?? "",
    tense: before.tense ?? "present",
    harm: before.harm ?? 0,
    clock: before.ticking?.clock ?? null,
    ticks: before.ticking?.whole ?? (position ? position.harm : 2),
    heat: before.heat ?? 0,
    less_effect: before.less_effect ?? false,
    avoidable: before.avoidable ?? false,
    more: before.more ?? false,
  });
  const [typed, bound] = [form.values, form.field];
  const failed = (card.shared ?? card.roll?.outcome) === "bad";
  const harms = harmChoices().map((each) =>
    each.value === position?.harm ? { ...each, label: `${each.label} (usual)` } : each,
  );
  const naming = move("consequence.name", card.id);
  const clock = part("clocks")[typed.clock ?? ""];
  const name = async (attribute: string) =>
    (await naming?.make({ ...typed, clock: clock?.id, attribute })) && form.clear();
  return (
    <div class="stack naming">
      <div class="pair">
        <Field label="The consequence" placeholder="Or just say it aloud" draft={bound("words")} />
        <Field label="If resisted" placeholder="Optional" draft={bound("reduced")} />
      </div>
      {position && (
        <Choices
          label="Suggestions"
          choices={worded(failed ? position.bad : position.mixed)}
          {...form.choice("words")}
        />
      )}
      <Choices
        label="Harm"
        choices={[NO_HARM, ...harms]}
        chosen={typed.harm}
        onChoose={bound("harm").set}
      />
      {runningClocks.value.length > 0 && (
        <Fold summary={clock ? `Tick a clock: ${typed.ticks} on ${clock.name}` : "Tick a clock"}>
          <Choices<string | null>
            label="Clock"
            choices={[{ value: null, label: "No clock" }, ...named(runningClocks.value)]}
            chosen={typed.clock}
            onChoose={bound("clock").set}
          />
          {clock && (
            <Stepper
              label="Ticks"
              value={typed.ticks}
              least={1}
              most={clock.size}
              onChange={bound("ticks").set}
            />
          )}
        </Fold>
      )}
      {(rules.value.rolls.resistance === "binding" || card.footing || tier.value) && (
        <Fold summary="Effect, heat, or more than one">
          <div>
            {card.footing && !failed && (
              <Switch {...form.flag("less_effect")}>It has less effect</Switch>
            )}
            <Switch {...form.flag("avoidable")}>Resisting avoids it altogether</Switch>
            {rules.value.rolls.resistance === "binding" && (
              <Switch {...form.flag("more")}>Another consequence follows</Switch>
            )}
          </div>
          {tier.value && <Stepper label="Heat" {...CONSEQUENCE_NAME.heat} {...form.step("heat")} />}
        </Fold>
      )}
      {card.flashback && (
        <Choices
          label="When"
          look="segment"
          choices={TENSES}
          chosen={typed.tense}
          onChoose={bound("tense").set}
        />
      )}
      <Choices
        titled
        label="To send it, tap the attribute that resists it"
        look="tile"
        choices={Object.entries(rules.value.attributes).map(([value, { resists }], place) => ({
          value,
          label: `${title(value)} ${roller.attributes[value]} →`,
          gloss: resists,
          shortcut: String(place + 1),
        }))}
        busy={naming?.busy}
        onChoose={name}
      />
      <div class="actions">
        <MoveButton move={move("consequence.none", card.id)} look="button quiet" shortcut="N">
          No consequence
        </MoveButton>
      </div>
    </div>
  );
}

export function Reducing({
  card,
  consequence,
}: {
  card: ActionRollView;
  consequence: Consequence;
}) {
  const reduced = useDraft(`reduced:${card.id}`, consequence.reduced);
  const saving = move("consequence.reduce", card.id);
  const save = async () => (await saving?.make({ reduced: reduced.value })) && reduced.clear();
  const ticking = ticksOf(card);
  return (
    <>
      <Form look="inline" onSubmit={save}>
        <Field label="What is left" draft={reduced} />
        <Button submit busy={saving?.busy}>
          Save
        </Button>
      </Form>
      {consequence.harm > 0 && (
        <Choices
          label="Harm that is left"
          choices={[NO_HARM, ...harmChoices().slice(0, consequence.harm)]}
          chosen={consequence.reduced_harm}
          onChoose={(harm) => saving?.make({ harm })}
        />
      )}
      {ticking && (
        <Stepper
          label="Ticks left"
          value={ticking.reduced}
          most={ticking.whole}
          onChange={(ticks) => saving?.make({ ticks })}
        />
      )}
    </>
  );
}
