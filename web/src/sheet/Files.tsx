/** A character as a file: saving one, and bringing one in. */

import { Button } from "../controls/Button";
import { closeDialog, confirmFirst, Dialog, openDialog } from "../controls/Dialog";
import { FilePick, saveAs } from "../controls/FilePick";
import { toast } from "../controls/Toasts";
import { useRequest } from "../door/request";
import { ask } from "../link/connection";
import { characters, isSeated } from "../link/view";
import type { CharacterView, SheetImported } from "../protocol";
import { namesake } from "../seats/names";
import { openSheet } from "../table/place";

// The server refuses a larger file, and says so.
const MOST_READ_BYTES = 2 * 1024 * 1024;

async function namesakeOf(file: File) {
  try {
    const { name, type, ninthbox } = JSON.parse(await file.slice(0, MOST_READ_BYTES).text());
    return (ninthbox ?? type) === "character" ? namesake(name, characters.value) : undefined;
  } catch {
    return undefined;
  }
}

async function importUnlessHere(...files: File[]) {
  const twin = (await Promise.all(files.map(namesakeOf))).find(Boolean);
  if (!twin) return importFiles(...files);
  confirmFirst(
    `${twin.name} is already in the crew`,
    "The file makes a second character of this name, and leaves the first as they are.",
    "Import it anyway",
    () => importFiles(...files).catch((error: Error) => toast(error.message)),
  );
}

/** One at a time. A lone file that is refused is the caller's to report. */
async function importFiles(...files: File[]) {
  const reports: { file: File; notes: string[] }[] = [];
  let last: string | null = null;
  for (const file of files) {
    try {
      const { character, skipped } = await ask<SheetImported>("/characters/import", { body: file });
      reports.push({ file, notes: skipped });
      last = character ?? last;
    } catch (error) {
      if (files.length === 1) throw error;
      reports.push({ file, notes: [`None of it is in. ${(error as Error).message}`] });
    }
  }
  closeDialog();
  if (last) openSheet(last);
  if (reports.every(({ notes }) => notes.length === 0)) return toast("All of it is in.");
  openDialog(
    <Dialog title="It is in, except for this">
      {reports.map(({ file, notes }) => (
        <section key={file.name} class="stack">
          <h3 dir="auto">{file.name}</h3>
          {(notes.length > 0 ? notes : ["All of it is in."]).map((text) => (
            <p key={text} class="note">
              {text}
            </p>
          ))}
        </section>
      ))}
    </Dialog>,
  );
}

export function ImportFile({ children }: { children: string }) {
  const importing = useRequest(importUnlessHere);
  return (
    <>
      <FilePick multiple accept=".json" busy={importing.busy} onFile={importing.run}>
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
  const { files } = event.dataTransfer;
  if (event.type === "drop" && files.length > 0 && isSeated.value)
    importUnlessHere(...files).catch((error: Error) => toast(error.message));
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
