import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit } from "../writing/Edit";
import { editOf } from "../writing/edits";
import { both, caretAfter } from "../writing/merge";
import type { Text } from "../writing/texts";
import { Versions } from "../writing/Versions";
import { Button } from "./Button";
import { Field, type TextBox } from "./Field";

/** Text that several people may edit at once. Each sees the others' words as they are saved. */
export function SharedText({ text }: { text: Text }) {
  const edit = editOf(text);
  const frame = useSteadyCaret(edit.value);
  const [touched, setTouched] = useState(false);
  const [lookingBack, setLookingBack] = useState(false);
  useEffect(() => edit.showInField(), [edit]);
  useEffect(() => {
    const listening = new AbortController();
    const note = ({ type, target }: Event) =>
      edit.compose(type === "compositionstart", (target as TextBox).value);
    frame.current?.addEventListener("compositionstart", note, listening);
    frame.current?.addEventListener("compositionend", note, listening);
    return () => listening.abort();
  }, [edit]);
  function restore(earlier: string) {
    edit.set(earlier);
    edit.save();
    setLookingBack(false);
  }
  const hasPast = !text.isMove && (touched || edit.stored.value);
  return (
    <div ref={frame} class="stack shared-text">
      <Field
        label={text.label}
        long={text.long}
        draft={{ value: edit.value, set: (typed) => edit.set(typed) }}
        onFocus={() => setTouched(true)}
        onBlur={() => edit.save()}
      />
      {hasPast && (
        <Button
          look="link earlier"
          label={`Earlier versions of “${text.label}”`}
          pressed={lookingBack}
          onClick={() => setLookingBack(!lookingBack)}
        >
          <small>Earlier versions</small>
        </Button>
      )}
      {edit.problem && (
        <p class="caution" role="alert">
          {edit.problem} Yours is not saved yet.
        </p>
      )}
      <Overlaps edit={edit} />
      {lookingBack && (
        <div class="stack versions">
          <Versions edit={edit} onRestore={restore} />
        </div>
      )}
    </div>
  );
}

function Overlaps({ edit }: { edit: Edit }) {
  const overlaps = edit.overlaps.value;
  if (overlaps.length === 0) return null;
  const gap = edit.of.long ? "\n" : " ";
  return (
    <>
      {overlaps.map(({ theirs, mine }, place) => (
        <div key={place}>
          <Side heading="They wrote" text={theirs} ifBlank="They deleted this part." />
          <Side heading="You wrote" text={mine} ifBlank="You deleted this part." />
        </div>
      ))}
      <div class="row">
        <Button onClick={() => edit.settle(({ theirs, mine }) => both(theirs, mine, gap))}>
          Keep both
        </Button>
        <Button onClick={() => edit.settle(({ mine }) => mine)}>Keep mine</Button>
        <Button onClick={() => edit.settle(({ theirs }) => theirs)}>Keep theirs</Button>
      </div>
      {!edit.of.isMove && (
        <p class="dim">All other edits are kept. Their words stay under “Earlier versions”.</p>
      )}
    </>
  );
}

function Side({ heading, text, ifBlank }: { heading: string; text: string; ifBlank: string }) {
  if (!text.trim()) return <p class="dim">{ifBlank}</p>;
  return (
    <>
      <small>{heading}</small>
      <blockquote dir="auto">{text.trim()}</blockquote>
    </>
  );
}

/** A browser sends the caret to the end when a field is given new text. This puts it back. */
function useSteadyCaret(value: string) {
  const frame = useRef<HTMLDivElement>(null);
  const box = frame.current?.querySelector<TextBox>("input, textarea");
  const { value: shown, selectionStart, selectionEnd, selectionDirection } = box ?? {};
  useLayoutEffect(() => {
    if (!box || box !== document.activeElement || shown === undefined || shown === value) return;
    const moved = (caret?: number | null) => caretAfter(shown, box.value, caret ?? 0);
    box.setSelectionRange(moved(selectionStart), moved(selectionEnd), selectionDirection ?? "none");
  });
  return frame;
}
