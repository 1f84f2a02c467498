import { Choices, worded } from "../controls/Choices";
import { Field } from "../controls/Field";
import { useForm } from "../link/drafts";
import { move, rules } from "../link/view";
import type { CharacterView } from "../protocol";
import { harmChoices } from "../sheet/Harm";
import { MoveDialog } from "./MoveDialog";

/** A danger that strikes before the character can act. */
export function ThreatDialog({ who }: { who: CharacterView }) {
  const attributes = Object.keys(rules.value.attributes);
  const form = useForm(`threat:${who.id}`, { words: "", harm: 0, attribute: attributes[0] ?? "" });
  return (
    <MoveDialog
      help="consequence"
      title={`A danger to ${who.name}`}
      move={move("consequence.call", who.id)}
      args={form.values}
      drafts={[form]}
      action="Ask them to resist"
    >
      <Field
        autofocus
        label="What happens?"
        placeholder="Or just say it aloud"
        draft={form.field("words")}
      />
      <Choices
        label="Harm"
        choices={[{ value: 0, label: "No harm" }, ...harmChoices()]}
        {...form.choice("harm")}
      />
      <Choices
        titled
        label="What resists it"
        choices={worded(attributes)}
        {...form.choice("attribute")}
      />
    </MoveDialog>
  );
}
