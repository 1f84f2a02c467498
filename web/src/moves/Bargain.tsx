import { Field } from "../controls/Field";
import { useDraft } from "../link/drafts";
import { move } from "../link/view";
import { MoveDialog } from "./MoveDialog";

export function BargainDialog({ card }: { card: string }) {
  const text = useDraft("bargain", "");
  return (
    <MoveDialog
      help="roll"
      title="Offer a devil's bargain"
      move={move("bargain.offer", card)}
      args={{ text: text.value }}
      drafts={[text]}
      action="Offer it"
    >
      <Field
        long
        required
        autofocus
        label="An extra die, but…"
        placeholder="The guard will remember your face."
        draft={text}
      />
      <p class="dim">If the roller takes it, it comes true however the dice fall.</p>
    </MoveDialog>
  );
}
