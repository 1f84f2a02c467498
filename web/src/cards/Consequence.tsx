/** An action roll after its dice: the GM names a consequence, and the roller may resist it. */

import { useState } from "preact/hooks";
import { Button, Caution, MoveButton } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { CardDice } from "../dice/Dice";
import { diceCount, percent } from "../dice/Odds";
import { useDraft } from "../link/drafts";
import { isGm, move, rules, title } from "../link/view";
import type { Consequence as Named, ResistanceView } from "../protocol";
import type { RollProps } from "./Action";
import { ForPlayer, useSettling } from "./Card";

const TENSES: Choice<Named["tense"]>[] = [
  { value: "past", label: "In the past" },
  { value: "present", label: "In the present" },
];

export function Consequence({ card, roller }: RollProps) {
  const { consequence, resistance } = card;
  return (
    <>
      <div class="rolled">
        {card.roll && <CardDice roll={card.roll} />}
        <p dir="auto">{card.goal}</p>
      </div>
      {!consequence && isGm.value && <Naming card={card} roller={roller} />}
      {consequence && resistance && (
        <>
          <Stakes consequence={consequence} resistance={resistance} />
          {isGm.value && (
            <details>
              <summary>Edit the consequence</summary>
              {card.stage === "resistance" ? (
                <Naming card={card} roller={roller} />
              ) : (
                <Reduced card={card} roller={roller} />
              )}
            </details>
          )}
          <ForPlayer of={roller}>
            <Resisting card={card} roller={roller} />
          </ForPlayer>
        </>
      )}
    </>
  );
}

function Stakes(props: { consequence: Named; resistance: ResistanceView }) {
  const { words, reduced, attribute, tense } = props.consequence;
  const { dice, affordable, roll, price } = props.resistance;
  return (
    <div class="price">
      <small>{tense === "past" ? "The consequence, back then" : "The consequence"}</small>
      <b dir="auto">{words || "As the GM says"}</b>
      {reduced && (
        <p>
          If resisted: <bdi>{reduced}</bdi>
        </p>
      )}
      {roll ? (
        <div class="rolled">
          <CardDice roll={roll} />
          <p>
            Resisting with {title(attribute)} costs {price} stress.
          </p>
        </div>
      ) : (
        <p class="dim">
          {title(attribute)} resists it, with {diceCount(dice)}. The chance of a price that fits the
          free boxes is {percent(affordable)}. The price is shown before anything is paid.
        </p>
      )}
    </div>
  );
}

function Naming({ card, roller }: RollProps) {
  const words = useDraft(`consequence:${card.id}`, card.consequence?.words ?? "");
  const reduced = useDraft(`reduced:${card.id}`, card.consequence?.reduced ?? "");
  const [tense, setTense] = useState(card.consequence?.tense ?? "present");
  const naming = move("consequence.name", card.id);
  async function name(attribute: string) {
    if (await naming?.make({ attribute, tense, words: words.value, reduced: reduced.value })) {
      words.clear();
      reduced.clear();
    }
  }
  return (
    <div class="stack">
      <div class="pair">
        <Field label="The consequence" placeholder="Or just say it aloud" draft={words} />
        <Field label="If resisted" placeholder="Optional" draft={reduced} />
      </div>
      {card.flashback && (
        <Choices label="When" look="segment" choices={TENSES} chosen={tense} onChoose={setTense} />
      )}
      <Choices
        titled
        label="Name it by tapping what resists it"
        look="tile"
        choices={Object.entries(rules.value.attributes).map(([value, { resists }]) => ({
          value,
          label: `${title(value)} ${roller.attributes[value]}`,
          gloss: resists,
        }))}
        busy={naming?.busy}
        onChoose={name}
      />
      <div class="actions">
        <MoveButton move={move("consequence.none", card.id)} look="button quiet">
          No consequence
        </MoveButton>
      </div>
    </div>
  );
}

function Reduced({ card }: RollProps) {
  const reduced = useDraft(`reduced:${card.id}`, card.consequence?.reduced ?? "");
  const saving = move("consequence.reduce", card.id);
  const save = async () => (await saving?.make({ reduced: reduced.value })) && reduced.clear();
  return (
    <Form look="inline" onSubmit={save}>
      <Field label="If resisted" draft={reduced} />
      <Button submit busy={saving?.busy}>
        Save
      </Button>
    </Form>
  );
}

function Resisting({ card }: RollProps) {
  const roll = move("resistance.roll", card.id);
  const pay = move("resistance.pay", card.id);
  // The pay button takes the roll button's place, so a double click must not reach it.
  const settling = useSettling(card.revision);
  return (
    <>
      <Caution move={pay} />
      <div class="actions">
        <MoveButton
          move={move("consequence.take", card.id)}
          look={pay?.why ? "button primary" : "button quiet"}
          busy={settling}
        >
          Take the consequence
        </MoveButton>
        <MoveButton<"resistance.roll" | "resistance.pay">
          move={roll ?? pay}
          look={pay?.why ? "button" : "button primary"}
          busy={settling}
        />
      </div>
    </>
  );
}
