import { Button, MoveButton } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { confirmFirst, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Fold } from "../controls/Fold";
import { Rename } from "../controls/Rename";
import { SharedText } from "../controls/SharedText";
import { Stepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { inOrder, isGm, levelName, move, part, tier, title } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import type { Faction } from "../protocol";
import { factionNotes } from "../writing/texts";

// The place of status 0 among the words for it.
const NEUTRAL = 3;
const KINDS: Choice<Faction["kind"]>[] = [
  { value: "faction", label: "Faction" },
  { value: "npc", label: "NPC" },
];

export function Factions() {
  const all = inOrder(part("factions"));
  return (
    <div class="column">
      {all.length === 0 && (
        <p class="dim">Who is the crew up against? Their level counts on a roll.</p>
      )}
      <Shelf heading="Factions" factions={all.filter(({ kind }) => kind === "faction")} />
      <Shelf heading="NPCs" factions={all.filter(({ kind }) => kind === "npc")} />
      <MoveButton
        move={move("faction.add")}
        look="link"
        onClick={() => openDialog(<NewFactionDialog />)}
      >
        + Faction or NPC
      </MoveButton>
    </div>
  );
}

function Shelf({ heading, factions }: { heading: string; factions: Faction[] }) {
  if (factions.length === 0) return null;
  return (
    <section>
      <h3 class="eyebrow">{heading}</h3>
      {factions.map((faction) => (
        <Fold
          key={faction.id}
          look="entry"
          summary={
            <>
              <bdi>{faction.name}</bdi>{" "}
              <small>
                {levelName.value} {faction.level}
                {faction.status !== 0 &&
                  tier.value &&
                  ` · ${tier.value.statuses[faction.status + NEUTRAL]}`}
              </small>
            </>
          }
        >
          {isGm.value ? <Editing faction={faction} /> : <p dir="auto">{faction.notes}</p>}
          <MoveButton move={move("roll.fortune")} args={{ faction: faction.id }} look="link">
            Roll their {levelName.value.toLowerCase()}
          </MoveButton>
        </Fold>
      ))}
    </section>
  );
}

function Editing({ faction: { id, name, level, status } }: { faction: Faction }) {
  const remove = () =>
    confirmFirst(`Remove ${name}?`, "What is known of them goes too.", "Remove", () =>
      send("faction.remove", { faction: id }),
    );
  return (
    <>
      <Stepper
        label={levelName.value}
        value={level}
        most={part("highest_level")}
        onChange={(level) => send("faction.set", { faction: id, level })}
      />
      {tier.value && (
        <Choices
          label="Status"
          choices={tier.value.statuses.map((word, place) => ({
            value: place - NEUTRAL,
            label: title(word),
          }))}
          chosen={status}
          onChoose={(status) => send("faction.set", { faction: id, status })}
        />
      )}
      <SharedText text={factionNotes({ id, name })} />
      <Rename
        id={id}
        label="Name"
        name={name}
        rename={(name) => send("faction.set", { faction: id, name })}
      />
      <Button look="link" label={`Remove ${name}`} onClick={remove}>
        Remove
      </Button>
    </>
  );
}

function NewFactionDialog() {
  const name = useDraft("faction:name", "");
  const kind = useDraft<Faction["kind"]>("faction:kind", "faction");
  const level = useDraft("faction:level", 1);
  return (
    <MoveDialog
      title="A faction or NPC"
      move={move("faction.add")}
      args={{ name: name.value.trim(), kind: kind.value, level: level.value }}
      drafts={[name, kind, level]}
      action="Add them"
      onDone={() => {}}
    >
      <Field required autofocus label="Name" draft={name} />
      <Choices
        label="Kind"
        look="segment"
        choices={KINDS}
        chosen={kind.value}
        onChoose={kind.set}
      />
      <Stepper
        label={levelName.value}
        value={level.value}
        most={part("highest_level")}
        onChange={level.set}
      />
      <p class="dim">Everyone sees them. Keep secrets in a note for the GM.</p>
    </MoveDialog>
  );
}
