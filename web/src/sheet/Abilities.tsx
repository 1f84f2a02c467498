import { useState } from "preact/hooks";
import { Button, Caution, MoveButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { closeDialog, Dialog, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { inOrder, move, rules } from "../link/view";
import type { Ability, Answer } from "../protocol";
import type { SheetProps } from "./Sheet";

export function Abilities({ character, editable }: SheetProps) {
  const abilities = inOrder(character.abilities);
  if (!editable && abilities.length === 0) return null;
  const write = (ability?: Ability) =>
    openDialog(<AbilityDialog character={character.id} ability={ability} />);
  return (
    <section class="stack ruled">
      <h3 class="eyebrow">Special abilities</h3>
      {abilities.map((ability) => {
        const use = move("ability.use", character.id, ability.id);
        const traits = [
          ability.cost ? `${ability.cost} stress` : "Free",
          ability.adds_die && "+1 die",
        ];
        return (
          <div key={ability.id} class="ability">
            <p>
              <b dir="auto">{ability.name}</b>{" "}
              <span class="dim">{traits.filter(Boolean).join(" · ")}</span>
            </p>
            <p dir="auto">{ability.text}</p>
            {use?.warning && <Caution move={use} />}
            <div class="row">
              <MoveButton move={use} look="chip" />
              {editable && (
                <Button look="link" label={`Edit ${ability.name}`} onClick={() => write(ability)}>
                  Edit
                </Button>
              )}
            </div>
          </div>
        );
      })}
      {editable && (
        <Button look="link" onClick={() => write()}>
          + Ability
        </Button>
      )}
    </section>
  );
}

function AbilityDialog({ character, ability }: { character: string; ability?: Ability }) {
  const name = useDraft(`ability:${ability?.id ?? character}:name`, ability?.name ?? "");
  const text = useDraft(`ability:${ability?.id ?? character}:text`, ability?.text ?? "");
  const [cost, setCost] = useState(ability?.cost ?? 0);
  const [addsDie, setAddsDie] = useState(ability?.adds_die ?? false);
  const [busy, setBusy] = useState(false);
  async function finish(sent: Promise<Answer>) {
    setBusy(true);
    const { ok } = await sent;
    setBusy(false);
    if (!ok) return;
    name.clear();
    text.clear();
    closeDialog();
  }
  const written = { name: name.value, text: text.value, cost, adds_die: addsDie };
  return (
    <Dialog title="Special ability">
      <Form
        onSubmit={() =>
          finish(send("ability.write", { character, ability: ability?.id, ...written }))
        }
      >
        <Field required autofocus label="Name" draft={name} />
        <Field long label="What it does" draft={text} />
        <Choices
          titled
          label="Cost"
          choices={Array.from({ length: rules.value.stress.dearest_ability + 1 }, (_, value) => ({
            value,
            label: value ? `${value} stress` : "Free",
          }))}
          chosen={cost}
          onChoose={setCost}
        />
        <Choices
          titled
          label="On an action roll"
          choices={[
            { value: false, label: "No extra die" },
            { value: true, label: "Adds a die" },
          ]}
          chosen={addsDie}
          onChoose={setAddsDie}
        />
        <div class="actions">
          {ability && (
            <Button
              look="button quiet"
              onClick={() => finish(send("ability.remove", { character, ability: ability.id }))}
            >
              Remove it
            </Button>
          )}
          <Button submit look="button primary" busy={busy}>
            Save the ability
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
