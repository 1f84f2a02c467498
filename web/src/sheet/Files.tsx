/** A character as a file: saving one, and bringing one in. */

import { Button } from "../controls/Button";
import { closeDialog, Dialog, openDialog } from "../controls/Dialog";
import { FilePick, saveAs } from "../controls/FilePick";
import { toast } from "../controls/Toasts";
import { useRequest } from "../door/request";
import { ask } from "../link/connection";
import { isSeated } from "../link/view";
import type { CharacterView, SheetImported } from "../protocol";
import { openSheet } from "../table/place";

async function importFile(file: File) {
  const { character, skipped } = await ask<SheetImported>("/characters/import", { body: file });
  closeDialog();
  if (character) openSheet(character);
  if (skipped.length === 0) return toast("Everything in the file is in.");
  openDialog(
    <Dialog title="It is in, except for this">
      <ul class="stack">
        {skipped.map((text) => (
          <li key={text} class="note">
            {text}
          </li>
        ))}
      </ul>
    </Dialog>,
  );
}

export function ImportFile({ children }: { children: string }) {
  const importing = useRequest(importFile);
  return (
    <>
      <FilePick accept=".json" busy={importing.busy} onFile={importing.run}>
        {children}
      </FilePick>
      {importing.problem}
    </>
  );
}

/** A file can be dropped anywhere on the table. The browser would otherwise leave to show it. */
export function takeDrop(event: DragEvent) {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const file = event.dataTransfer.files[0];
  if (event.type === "drop" && file && isSeated.value)
    importFile(file).catch((error: Error) => toast(error.message));
}

export function ExportFile({ character }: { character: CharacterView }) {
  const saving = useRequest(async () =>
    saveAs(
      `${character.name}.json`,
      await ask<string>(`/characters/${character.id}/export`, { text: true }),
    ),
  );
  return (
    <>
      <Button look="button quiet" busy={saving.busy} onClick={saving.run}>
        Save as a file
      </Button>
      {saving.problem}
    </>
  );
}
