/** Trouble from relaxing, which only the GM sees until it is told. */

import { MoveButton } from "../controls/Button";
import { confirmFirst } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { SharedText } from "../controls/SharedText";
import { useDraft } from "../link/drafts";
import { move } from "../link/view";
import type { Trouble } from "../protocol";
import { editOf } from "../writing/edits";
import { heldTrouble } from "../writing/texts";
import { Frame } from "./Card";
import { Headline } from "./Headline";

export function TroubleCard({ trouble }: { trouble: Trouble }) {
  const text = useDraft(`trouble:${trouble.id}`, trouble.text);
  const told = { args: { text: text.value }, onDone: text.clear };
  return (
    <Frame
      help="downtime"
      tone="hurt"
      labels={["Trouble", trouble.who, "Only you"]}
      whose="Your call"
      mine
    >
      <Headline>{trouble.activity}</Headline>
      <Field long label="What comes of it?" placeholder="You can decide later" draft={text} />
      <div class="actions">
        <MoveButton move={move("trouble.reveal", trouble.id)} {...told}>
          Tell it now
        </MoveButton>
        <MoveButton move={move("trouble.hold", trouble.id)} look="button primary" {...told}>
          Hold it for later
        </MoveButton>
      </div>
    </Frame>
  );
}

export function TroubleNote({ trouble }: { trouble: Trouble }) {
  const edit = editOf(heldTrouble(trouble));
  const dropping = move("trouble.drop", trouble.id);
  const drop = () =>
    confirmFirst("Drop this trouble?", "Nobody will be told.", "Drop it", () => dropping?.make());
  return (
    <div class="stack">
      <SharedText text={edit.of} />
      <div class="row">
        <MoveButton
          move={move("trouble.reveal", trouble.id)}
          args={{ text: edit.value }}
          onDone={() => edit.clear()}
        >
          Reveal
        </MoveButton>
        <MoveButton move={dropping} look="button quiet" onClick={drop}>
          Drop
        </MoveButton>
      </div>
    </div>
  );
}
