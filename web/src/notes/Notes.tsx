import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { confirmFirst, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Fold } from "../controls/Fold";
import { SharedText } from "../controls/SharedText";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { inOrder, isGm, move, part } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import type { Note } from "../protocol";
import { Boundaries } from "../safety/Boundaries";
import { editOf } from "../writing/edits";
import { noteText, noteTitle } from "../writing/texts";
import { Prose } from "./Prose";

const READERS = [
  { value: true, label: "Only the GM" },
  { value: false, label: "Everyone seated" },
];

export function Notes() {
  const notes = inOrder(part("notes"));
  const count = Object.keys(part("boundaries") ?? {}).length;
  return (
    <div class="column notes">
      <Fold summary={`Lines and veils · ${count}`}>
        <Boundaries />
      </Fold>
      <Shelf heading="Shared" notes={notes.filter((note) => !note.secret)} />
      <Shelf heading="Only the GM" notes={notes.filter((note) => note.secret)} />
      {notes.length === 0 && <p class="dim">Keep names, clues and debts here for next week.</p>}
      <Button look="link" onClick={() => openDialog(<NewNoteDialog />)}>
        + Note
      </Button>
    </div>
  );
}

function Shelf({ heading, notes }: { heading: string; notes: Note[] }) {
  if (notes.length === 0) return null;
  return (
    <section class="ruled">
      <h3 class="eyebrow">{heading}</h3>
      {notes.map((note) => (
        <Fold key={note.id} look="entry" summary={<bdi>{note.title}</bdi>}>
          <OpenNote note={note} />
        </Fold>
      ))}
    </section>
  );
}

function OpenNote({ note }: { note: Note }) {
  const [editing, setEditing] = useState(false);
  const share = () => send("note.share", { note: note.id, shared: note.secret });
  const remove = () =>
    confirmFirst(`Delete “${note.title}”?`, "It goes for everyone.", "Delete it", () =>
      send("note.remove", { note: note.id }),
    );
  if (!editing) {
    return (
      <>
        <Prose text={editOf(noteText(note)).value} />
        <Button look="link" label={`Edit ${note.title}`} onClick={() => setEditing(true)}>
          Edit
        </Button>
      </>
    );
  }
  return (
    <>
      <SharedText text={noteTitle(note)} />
      <SharedText text={noteText(note)} />
      <div class="row">
        <Button onClick={() => setEditing(false)}>Done</Button>
        {isGm.value && (
          <Button look="button quiet" onClick={note.secret ? () => askToShare(note, share) : share}>
            {note.secret ? "Share it" : "Hide it"}
          </Button>
        )}
        <Button look="button quiet" onClick={remove}>
          Delete
        </Button>
      </div>
    </>
  );
}

function askToShare(note: Note, share: () => unknown) {
  confirmFirst(`Share “${note.title}”?`, "Every player can read it at once.", "Share it", share);
}

function NewNoteDialog() {
  const title = useDraft("note:title", "");
  const text = useDraft("note:text", "");
  const secret = useDraft("note:secret", isGm.value);
  return (
    <MoveDialog
      title="A new note"
      move={move("note.add")}
      args={{ title: title.value, text: text.value, secret: secret.value && isGm.value }}
      drafts={[title, text, secret]}
      action="Keep it"
      onDone={() => {}}
    >
      <Field required autofocus label="Title" draft={title} />
      <Field
        long
        lines
        label="Text, in Markdown"
        placeholder="**Bold**, *italic*, - lists"
        draft={text}
      />
      {isGm.value && (
        <Choices
          titled
          label="Who can read it"
          choices={READERS}
          chosen={secret.value}
          onChoose={secret.set}
        />
      )}
    </MoveDialog>
  );
}
