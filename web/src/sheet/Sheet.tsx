import { signal } from "@preact/signals";
import { WayOut } from "../cards/Trauma";
import { Button, MoveButton } from "../controls/Button";
import { Choices, named } from "../controls/Choices";
import { confirmFirst, openDialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { Avatar, Member } from "../crew/Member";
import { ActivityDialog } from "../downtime/ActivityDialog";
import { send } from "../link/connection";
import { characters, inOrder, isGm, isMine, move, part, rules } from "../link/view";
import { ActionDialog } from "../moves/ActionRoll";
import { CallDialog } from "../moves/Flashback";
import { RelaxDialog } from "../moves/Relax";
import { ThreatDialog } from "../moves/Threat";
import type { CharacterView, LineView } from "../protocol";
import { Found } from "../story/Found";
import { dateOf } from "../story/Line";
import { Pane } from "../table/Pane";
import { guided, openSheet, sheetCharacter, show, tab } from "../table/place";
import { Abilities } from "./Abilities";
import { CorrectionsDialog } from "./Corrections";
import { Counters } from "./Counters";
import { Creation } from "./Creation";
import { Experience } from "./Experience";
import { ExportFile } from "./Files";
import { Gear } from "./Gear";
import { HarmRows } from "./Harm";
import { Kit } from "./Kit";
import { Means } from "./Means";
import { Playbooks } from "./Playbooks";
import { Ratings } from "./Ratings";
import { Words } from "./Words";

export interface SheetProps {
  character: CharacterView;
  editable: boolean;
  /** It is being filled in for a new character. */
  guided?: boolean;
}

// On paper a sheet is words, where on screen it is fields and buttons.
const printing = signal(false);
for (const moment of ["beforeprint", "afterprint"]) {
  addEventListener(moment, () => {
    printing.value = moment === "beforeprint";
  });
}

function leave() {
  guided.value = undefined;
  show("crew");
}

export function Sheet() {
  if (tab.value !== "sheet") return null;
  const character = sheetCharacter.value ?? characters.value[0];
  const editable = !printing.value && Boolean(move("character.edit", character?.id ?? ""));
  return (
    <Pane tab="sheet" look="sheet column" label="Character sheet">
      <h2 class="unseen">{character?.name ?? "No character"}</h2>
      <header>
        <Button look="button quiet" onClick={leave}>
          ‹ Crew
        </Button>
        {characters.value.map((each) => (
          <Button
            key={each.id}
            look="face"
            label={`${each.name}'s sheet`}
            pressed={each === character}
            onClick={() => openSheet(each.id)}
          >
            <Avatar character={each} />
          </Button>
        ))}
      </header>
      {!character ? (
        <p class="dim">Nobody has made a character yet.</p>
      ) : editable && guided.value === character.id ? (
        <Creation key={character.id} character={character} />
      ) : (
        <Pages key={character.id} character={character} editable={editable} />
      )}
    </Pane>
  );
}

function Pages(props: SheetProps) {
  const { character, editable } = props;
  const unclaimed = isGm.value && isMine(character);
  const removing = move("character.remove", character.id);
  const remove = () =>
    confirmFirst(`Remove ${character.name}?`, "Their sheet and cards go too.", "Remove", () =>
      removing?.make(),
    );
  return (
    <>
      <Member character={character} helped />
      {character.traumas.map((trauma) => (
        <p key={trauma} class="dim">
          <b>{trauma}.</b> {rules.value.trauma.names[trauma]}
        </p>
      ))}
      <WayOut character={character} />
      <StressHistory character={character} />
      {isGm.value && <ForTheGm character={character} />}
      {unclaimed && <HandOver character={character} />}
      <Counters values={character.counters} character={character.id} editable={editable} />
      <Ratings {...props} />
      <HarmRows {...props} />
      <Abilities {...props} />
      <Kit {...props} />
      <Gear {...props} />
      <Means {...props} />
      <Experience character={character} />
      <Words {...props} />
      {editable && <Playbooks character={character} />}
      {editable && !unclaimed && <HandOver character={character} />}
      <div class="row keeping">
        <Button look="button quiet" onClick={() => print()}>
          Print
        </Button>
        <ExportFile character={character} />
      </div>
      <MoveButton move={removing} look="button quiet" onClick={remove}>
        Remove this character
      </MoveButton>
    </>
  );
}

function StressHistory({ character }: { character: CharacterView }) {
  function caption(line: LineView) {
    const [before, after] = line.stress?.[character.id] ?? [];
    return `Stress ${before} → ${after} · ${dateOf(line)}`;
  }
  return (
    <Fold summary="Where the stress came from">
      <Found
        query={{ character: character.id, only: "stress" }}
        news={character.stress}
        nothing="Their stress has not changed yet."
        caption={caption}
      />
    </Fold>
  );
}

/** Corrections, and the main moves for a GM who acts for an absent player. */
function ForTheGm({ character }: { character: CharacterView }) {
  const moves = [
    ["action.start", "Roll for them", <ActionDialog key="" who={character} />],
    ["flashback.call", "Flash back for them", <CallDialog key="" caller={character} />],
    ["consequence.call", "Call for resistance", <ThreatDialog key="" who={character} />],
    ["activity.start", "An activity for them", <ActivityDialog key="" who={character.id} />],
    ["relax", "Relax for them", <RelaxDialog key="" who={character} />],
  ] as const;
  return (
    <div class="chips">
      <Button look="chip" onClick={() => openDialog(<CorrectionsDialog id={character.id} />)}>
        Correct the sheet
      </Button>
      <MoveButton look="chip" move={move("character.return", character.id)} />
      {!isMine(character) &&
        moves.map(([name, label, dialog]) => (
          <MoveButton
            key={name}
            look="chip"
            move={move(name, character.id)}
            onClick={() => openDialog(dialog)}
          >
            {label}
          </MoveButton>
        ))}
    </div>
  );
}

function HandOver({ character }: { character: CharacterView }) {
  return (
    <Fold summary="Hand to another seat">
      <Choices
        label="Played by"
        choices={named(inOrder(part("seats")))}
        chosen={character.seat}
        onChoose={(seat) =>
          seat !== character.seat && send("character.hand", { character: character.id, seat })
        }
      />
    </Fold>
  );
}
