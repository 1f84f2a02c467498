import { WayOut } from "../cards/Trauma";
import { Button, MoveButton } from "../controls/Button";
import { confirmFirst, openDialog } from "../controls/Dialog";
import { Avatar, Member } from "../crew/Member";
import { send } from "../link/connection";
import { characters, isMine, move, rules, title } from "../link/view";
import { CallDialog } from "../moves/Flashback";
import { RelaxDialog } from "../moves/Relax";
import type { CharacterView, Commands } from "../protocol";
import { openSheet, sheetCharacter, tab } from "../table/place";
import { Abilities } from "./Abilities";
import { Gear } from "./Gear";
import { Ratings } from "./Ratings";
import { SharedText } from "./SharedText";

type TextField = Commands["character.edit"]["field"];

const SHORT: TextField[] = ["name", "pronouns", "playbook"];
const LONG: TextField[] = ["look", "beliefs", "drives", "background", "notes"];

export interface SheetProps {
  character: CharacterView;
  editable: boolean;
}

export function Sheet() {
  if (tab.value !== "sheet") return null;
  const character = sheetCharacter.value ?? characters.value[0];
  function leave() {
    tab.value = "crew";
  }
  return (
    <aside class="sheet column" aria-label="Character sheet">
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
      {character ? (
        <Pages
          key={character.id}
          character={character}
          editable={Boolean(move("character.edit", character.id))}
        />
      ) : (
        <p class="dim">Nobody has made a character yet.</p>
      )}
    </aside>
  );
}

function Pages(props: SheetProps) {
  const { character, editable } = props;
  const removing = move("character.remove", character.id);
  const remove = () =>
    confirmFirst(`Remove ${character.name}?`, "Their sheet and cards go too.", "Remove", () =>
      removing?.make(),
    );
  return (
    <>
      <Member character={character} />
      {character.traumas.map((trauma) => (
        <p key={trauma} class="dim">
          <b>{trauma}.</b> {rules.value.trauma.names[trauma]}
        </p>
      ))}
      <WayOut character={character} />
      {editable && !isMine(character) && <StandIn character={character} />}
      <Ratings {...props} />
      <Abilities {...props} />
      <Gear {...props} />
      <section class="stack ruled">
        <h3 class="eyebrow">Who they are</h3>
        {[...SHORT, ...LONG].map((field) => (
          <Words key={field} field={field} {...props} />
        ))}
        {editable && <p class="dim">Everyone can read this sheet, spectators too.</p>}
      </section>
      <MoveButton move={removing} look="button quiet" onClick={remove}>
        Remove this character
      </MoveButton>
    </>
  );
}

/** The main moves, for a GM who acts for an absent player. */
function StandIn({ character }: { character: CharacterView }) {
  return (
    <div class="row">
      <MoveButton
        move={move("flashback.call", character.id)}
        onClick={() => openDialog(<CallDialog caller={character} />)}
      >
        Flash back for them
      </MoveButton>
      <MoveButton
        move={move("relax", character.id)}
        onClick={() => openDialog(<RelaxDialog who={character} />)}
      >
        Relax for them
      </MoveButton>
    </div>
  );
}

function Words({ character, editable, field }: SheetProps & { field: TextField }) {
  if (editable) {
    return (
      <SharedText
        id={`${character.id}:${field}`}
        label={title(field)}
        text={character[field]}
        long={LONG.includes(field)}
        save={(text, was) =>
          send("character.edit", { character: character.id, field, text, was }, { quiet: true })
        }
      />
    );
  }
  if (!character[field]) return null;
  return (
    <div class="field">
      <span>{title(field)}</span>
      <p dir="auto">{character[field]}</p>
    </div>
  );
}
