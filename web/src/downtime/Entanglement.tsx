import { MoveButton } from "../controls/Button";
import { Choices, named, worded } from "../controls/Choices";
import { Fold } from "../controls/Fold";
import { Stepper } from "../controls/Stepper";
import { diceCount } from "../dice/Odds";
import { useForm } from "../link/drafts";
import { characters, inOrder, move, part, rules } from "../link/view";
import type { Downtime, Tier } from "../protocol";
import { Skip } from "./Checklist";

export function Entanglement({ crew, downtime }: { crew: Tier; downtime: Downtime }) {
  const { heat, wanted } = part("crew");
  if (downtime.entanglements.length > 0) return <WaysOut crew={crew} />;
  return (
    <>
      <p class="headline">Who comes knocking?</p>
      <p class="dim">
        The crew's {heat} heat picks the list, and its wanted level rolls {diceCount(wanted)}.
      </p>
      <Overruling />
      <div class="actions">
        <Skip />
        <MoveButton move={move("entanglement.roll")} look="button primary">
          Roll the entanglement
        </MoveButton>
      </div>
    </>
  );
}

function Overruling() {
  const picking = move("entanglement.pick");
  if (!picking) return null;
  return (
    <Fold summary="Pick the entanglement yourself">
      <Choices
        label="Entanglements"
        choices={worded(Object.keys(rules.value.downtime.entanglements))}
        chosen={part("downtime")?.entanglements}
        busy={picking.busy}
        onChoose={(entanglement) => picking.make({ entanglement })}
      />
    </Fold>
  );
}

function WaysOut({ crew }: { crew: Tier }) {
  const form = useForm("entanglement", { picked: "", faction: "", character: "", dice: 2 });
  const { picked, faction, character, dice } = form.values;
  const settling = move("entanglement.settle");
  const ways = Object.entries(crew.ways_out).flatMap(([entanglement, each]) =>
    each.map((view, way) => ({ ...view, entanglement, way, value: `${entanglement}:${way}` })),
  );
  const chosen = settling && ways.find(({ value }) => value === picked);
  const factions = inOrder(part("factions"));
  const { premises } = rules.value.downtime;
  return (
    <div class="stack ways">
      {Object.keys(crew.ways_out).map((name) => (
        <div key={name}>
          <h3>{name}</h3>
          {premises[name] && <p dir="auto">{premises[name]}</p>}
          <Choices
            label={name}
            look="tile"
            choices={ways
              .filter(({ entanglement }) => entanglement === name)
              .map(({ value, text, price, barred }) => ({
                value,
                label: text,
                gloss: barred ?? price,
                why: barred ?? (!settling && "Talk it over. The GM picks what the crew decides."),
              }))}
            {...form.choice("picked")}
          />
        </div>
      ))}
      {chosen?.needs_faction && (
        <Choices
          titled
          label="Which faction?"
          choices={named(factions)}
          {...form.choice("faction")}
        />
      )}
      {chosen?.needs_faction && factions.length === 0 && (
        <p class="dim">Add one under Factions first.</p>
      )}
      {chosen?.needs_character && (
        <Choices
          titled
          label="On whom?"
          choices={named(characters.value.filter(({ status }) => status === "active"))}
          {...form.choice("character")}
        />
      )}
      {chosen?.rolls && <Stepper label="Dice" {...form.step("dice")} />}
      <Overruling />
      <div class="actions">
        <Skip />
        <MoveButton
          move={settling}
          args={{
            entanglement: chosen?.entanglement,
            way: chosen?.way,
            faction: (chosen?.needs_faction && faction) || null,
            character: (chosen?.needs_character && character) || null,
            dice,
          }}
          look="button primary"
          why={!chosen && "Pick a way out first."}
          onDone={form.clear}
        >
          Settle it that way
        </MoveButton>
      </div>
    </div>
  );
}
