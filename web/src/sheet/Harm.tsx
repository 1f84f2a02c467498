import { Pie } from "../clocks/Pie";
import { Button } from "../controls/Button";
import { type Choice, Choices, range, worded } from "../controls/Choices";
import { closeAfter, Dialog, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { diceCount } from "../dice/Odds";
import { Helped } from "../help/Help";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { characters, inOrder, isInPlay, isSeated, move, rules, title } from "../link/view";
import type { CharacterView, Harm, HarmRow } from "../protocol";
import { showTable } from "../table/place";
import type { SheetProps } from "./Sheet";

export function harmName(level: number) {
  return `${title(rules.value.harm.rows[level - 1]?.name ?? "fatal")} harm`;
}

export function harmChoices(): Choice<number>[] {
  const { rows, fatal_level } = rules.value.harm;
  return range(1, rows.length + Number(fatal_level)).map((value) => ({
    value,
    label: harmName(value),
  }));
}

function costOf({ incapacitates, less_effect, penalty }: Omit<HarmRow, "name" | "boxes">) {
  const always = rules.value.harm.counts === "full rows";
  if (incapacitates) return always ? "Cannot act" : "Needs help";
  const cost = less_effect ? "Less effect" : `−${diceCount(penalty)}`;
  return always ? `Full: ${cost}` : cost;
}

export function HarmRows({ character, editable }: SheetProps) {
  const { healing_clock, armor } = rules.value.harm;
  const all = inOrder(character.harm);
  const rows = rules.value.harm.rows.map((row, place) => ({ ...row, level: place + 1 }));
  return (
    <section class="stack ruled harm">
      <header>
        <Helped on="harm">Harm</Helped>
        {editable && isInPlay(character) && (
          <Button look="link" onClick={() => openDialog(<MarkDialog character={character} />)}>
            + Harm
          </Button>
        )}
      </header>
      {[...rows].reverse().map(({ name, boxes, level, ...row }) => (
        <div key={name} class="harm-row">
          <span>
            {title(name)}
            <small>{costOf(row)}</small>
          </span>
          {range(0, boxes - 1).map((box) => {
            const harm = all.filter((each) => each.level === level)[box];
            if (!harm) return <span key={box} class="wound" />;
            const tend = () =>
              isSeated.value && openDialog(<TendDialog patient={character} harm={harm} />);
            return (
              <Button key={box} look="wound marked" onClick={tend}>
                <bdi>{harm.text || harmName(level)}</bdi>
              </Button>
            );
          })}
        </div>
      ))}
      {healing_clock > 0 && (
        <p class="row dim">
          <Pie size={healing_clock} filled={character.healing} /> Healing: {character.healing} of{" "}
          {healing_clock}
        </p>
      )}
      {armor.length > 0 && (
        <Choices
          titled
          label="Armor used"
          choices={worded(armor)}
          chosen={character.armor_used}
          onChoose={(box) =>
            editable &&
            send("armor.set", {
              character: character.id,
              box,
              used: !character.armor_used.includes(box),
            })
          }
        />
      )}
    </section>
  );
}

function MarkDialog({ character }: { character: CharacterView }) {
  const text = useDraft(`harm:${character.id}`, "");
  const level = useDraft(`harm:${character.id}:level`, 1);
  async function mark() {
    const args = { character: character.id, level: level.value, text: text.value };
    if (!(await closeAfter(send("harm.mark", args)))) return;
    text.clear();
    level.clear();
  }
  return (
    <Dialog title={`Harm to ${character.name}`}>
      <Form onSubmit={mark}>
        <Field autofocus label="What is it?" placeholder="Burned hand" draft={text} />
        <Choices
          label="How bad"
          choices={harmChoices()}
          chosen={level.value}
          onChoose={level.set}
        />
        <p class="dim">Harm that finds its row full moves up.</p>
        <Button submit look="button primary">
          Mark it
        </Button>
      </Form>
    </Dialog>
  );
}

function TendDialog({ patient, harm }: { patient: CharacterView; harm: Harm }) {
  const action = rules.value.harm.treated_with;
  const healers = characters.value.filter(({ id }) => id !== patient.id && move("harm.treat", id));
  async function treat(healer: string) {
    if (await closeAfter(move("harm.treat", healer)?.make({ patient: patient.id, harm: harm.id })))
      showTable();
  }
  const clear = () => closeAfter(send("harm.clear", { character: patient.id, harm: harm.id }));
  return (
    <Dialog title={harm.text || harmName(harm.level)}>
      <p class="dim">
        {action
          ? `A crewmate can treat it with ${title(action)}. A success moves it down a row.`
          : "It heals by recovering, in downtime."}
      </p>
      <Choices
        label="Who treats it"
        look="tile"
        choices={healers.map(({ id, name, actions }) => ({
          value: id,
          label: `Treat as ${name}`,
          gloss: `${title(action)} ${actions[action]}`,
          why: patient.barred_treatments[harm.id] ?? move("harm.treat", id)?.why,
        }))}
        onChoose={treat}
      />
      {move("character.edit", patient.id) && (
        <Button look="button quiet" onClick={clear}>
          Clear it from the sheet
        </Button>
      )}
    </Dialog>
  );
}
