import { Button, Caution, MoveButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { closeAfter, Dialog, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { RemoveButton } from "../controls/RemoveButton";
import { SharedText } from "../controls/SharedText";
import { send } from "../link/connection";
import { spent } from "../link/draftStore";
import { useDraft } from "../link/drafts";
import { inOrder, move, rules } from "../link/view";
import type { Ability } from "../protocol";
import { editOf } from "../writing/edits";
import { description } from "../writing/texts";
import { KeptAbilities } from "./Playbooks";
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

interface AbilityDialogProps {
  character: string;
  /** The one to rewrite. */
  ability?: Ability;
  /** It is paid for with xp. */
  bought?: boolean;
}

export function AbilityDialog({ character, ability, bought }: AbilityDialogProps) {
  const id = `ability:${ability?.id ?? character}`;
  const name = useDraft(`${id}:name`, ability?.name ?? "");
  const fresh = useDraft(`${id}:text`, "");
  const edit = ability && editOf(description(["characters", character, "abilities"], ability));
  const text = edit ?? fresh;
  const cost = useDraft(`${id}:cost`, ability?.cost ?? 0);
  const addsDie = useDraft(`${id}:die`, ability?.adds_die ?? false);
  const drafts = spent([name, fresh, cost, addsDie]);
  function save() {
    const written = {
      character,
      name: name.value,
      text: text.value,
      cost: cost.value,
      adds_die: addsDie.value,
    };
    closeAfter(
      bought
        ? send("advance.ability", written, { drafts })
        : send("ability.write", { ...written, ...edit?.args, ability: ability?.id }, { drafts }),
    );
  }
  return (
    <Dialog title="Special ability">
      <Form onSubmit={save}>
        <KeptAbilities
          crew={false}
          onChoose={(kept) => {
            name.set(kept.name);
            text.set(kept.text);
            cost.set(kept.cost);
            addsDie.set(kept.adds_die);
          }}
        />
        <Field required autofocus label="Name" draft={name} />
        {edit ? <SharedText text={edit.of} /> : <Field long label="What it does" draft={fresh} />}
        <Choices
          titled
          label="Cost"
          choices={Array.from({ length: rules.value.stress.dearest_ability + 1 }, (_, value) => ({
            value,
            label: value ? `${value} stress` : "Free",
          }))}
          chosen={cost.value}
          onChoose={cost.set}
        />
        <Choices
          titled
          label="On an action roll"
          choices={[
            { value: false, label: "No extra die" },
            { value: true, label: "Adds a die" },
          ]}
          chosen={addsDie.value}
          onChoose={addsDie.set}
        />
        <div class="actions">
          {ability && (
            <RemoveButton
              name={ability.name}
              onRemove={() =>
                closeAfter(send("ability.remove", { character, ability: ability.id }, { drafts }))
              }
            >
              Remove
            </RemoveButton>
          )}
          <Button submit look="button primary">
            {bought ? `Spend ${rules.value.xp.advance} xp and learn it` : "Save the ability"}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
