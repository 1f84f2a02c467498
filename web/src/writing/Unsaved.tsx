/** Typing that cannot be saved as it is, wherever its field may be. */

import { useEffect } from "preact/hooks";
import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { closeDialog, Dialog, openDialog } from "../controls/Dialog";
import { SharedText } from "../controls/SharedText";
import type { Edit } from "./Edit";
import { stuck } from "./edits";

export function Unsaved() {
  const [edit] = stuck.value.filter((each) => each.fields.value === 0);
  if (!edit) return null;
  return (
    <div class="unsaved row" role="alert">
      <p>
        What you wrote for “<bdi>{edit.of.owner}</bdi>” is not saved.
      </p>
      <Button onClick={() => openDialog(<UnsavedDialog edit={edit} />)}>Look at it</Button>
    </div>
  );
}

function UnsavedDialog({ edit }: { edit: Edit }) {
  const settled = !edit.isTyped;
  useEffect(() => void (settled && closeDialog()), [settled]);
  return (
    <Dialog title={edit.of.owner}>
      <SharedText text={edit.of} />
      <div class="actions">
        <Button look="button quiet" onClick={() => edit.clear()}>
          Discard my edit
        </Button>
        <CopyButton text={edit.value}>Copy my text</CopyButton>
      </div>
    </Dialog>
  );
}
