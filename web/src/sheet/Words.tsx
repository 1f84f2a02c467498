import { SharedText } from "../controls/SharedText";
import { rules, title } from "../link/view";
import type { CharacterView } from "../protocol";
import { sheetField } from "../writing/texts";
import type { SheetProps } from "./Sheet";

const SHORT = ["name", "pronouns", "playbook"];
const LONG = ["look", "beliefs", "drives", "background"];

export function Words(props: SheetProps) {
  return (
    <section class="stack ruled">
      <h3 class="eyebrow">Who they are</h3>
      {[...SHORT, ...rules.value.sheet.fields, ...LONG, "notes"].map((field) => (
        <Written key={field} field={field} {...props} />
      ))}
      {props.editable && <p class="dim">Everyone can read this sheet, spectators too.</p>}
    </section>
  );
}

function Written({ character, editable, field }: SheetProps & { field: string }) {
  const own = !rules.value.sheet.fields.includes(field);
  const written = own
    ? String(character[field as keyof CharacterView])
    : (character.details[field] ?? "");
  if (editable) return <SharedText text={sheetField(character, field, !own)} />;
  if (!written) return null;
  return (
    <div class="field">
      <span>{title(field)}</span>
      <p dir="auto">{written}</p>
    </div>
  );
}
