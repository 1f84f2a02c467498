import { SharedText } from "../controls/SharedText";
import { send } from "../link/connection";
import { title } from "../link/view";
import type { Commands } from "../protocol";
import type { SheetProps } from "./Sheet";

type TextField = Commands["character.edit"]["field"];

const SHORT: TextField[] = ["name", "pronouns", "playbook"];
const LONG: TextField[] = ["look", "beliefs", "drives", "background", "notes"];

export function Words(props: SheetProps) {
  return (
    <section class="stack ruled">
      <h3 class="eyebrow">Who they are</h3>
      {[...SHORT, ...LONG].map((field) => (
        <Written key={field} field={field} {...props} />
      ))}
      {props.editable && <p class="dim">Everyone can read this sheet, spectators too.</p>}
    </section>
  );
}

function Written({ character, editable, field }: SheetProps & { field: TextField }) {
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
