import { useEffect, useRef, useState } from "preact/hooks";
import { useDraft } from "../link/drafts";
import type { Answer } from "../protocol";
import { Button } from "./Button";
import { CopyButton } from "./CopyButton";
import { Dialog, openDialog } from "./Dialog";
import { Field } from "./Field";

const PAUSE_MS = 1200;

interface SharedTextProps {
  /** Names the draft. */
  id: string;
  label: string;
  text: string;
  long?: boolean;
  save: (text: string, was: string) => Promise<Answer>;
}

/** Text that several people may edit. It saves by itself, and never loses anyone's words. */
export function SharedText({ id, label, text, long, save }: SharedTextProps) {
  // `was` is the stored text that the typing started from.
  const draft = useDraft<{ text: string; was: string } | null>(id, null);
  const [refusal, setRefusal] = useState<Answer>();
  const busy = useRef({ saving: false, focused: false, gone: false });

  async function store() {
    const typed = draft.value;
    if (!typed || busy.current.saving) return;
    if (typed.text === typed.was) {
      setRefusal(undefined);
      if (!busy.current.focused) draft.clear();
      return;
    }
    busy.current.saving = true;
    const answer = await save(typed.text, typed.was);
    busy.current.saving = false;
    setRefusal(answer.ok ? undefined : answer);
    if (!answer.ok && busy.current.gone) {
      openDialog(<Unsaved why={answer.message} text={draft.value?.text ?? typed.text} />);
    }
    if (answer.ok && draft.value) {
      draft.set({ text: draft.value.text, was: typed.text });
      store();
    }
  }
  useEffect(() => {
    const timer = setTimeout(store, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft.value?.text]);

  useEffect(
    () => () => {
      Object.assign(busy.current, { focused: false, gone: true });
      store();
    },
    [],
  );

  const type = (typed: string) => draft.set({ text: typed, was: draft.value?.was ?? text });
  function settleOn(chosen: string) {
    draft.set({ text: chosen, was: text });
    store();
  }
  function focus(focused: boolean) {
    busy.current.focused = focused;
    // Holding a draft from the start keeps someone else's edit from moving the caret.
    if (focused) type(draft.value?.text ?? text);
    else store();
  }
  const mine = draft.value?.text ?? text;
  // Where both added to the same words, those are kept once.
  const was = draft.value?.was ?? "";
  const added =
    text.startsWith(was) && mine.startsWith(was) ? mine.slice(was.length).trimStart() : mine;
  return (
    <div class="stack shared-text">
      <Field
        label={label}
        long={long}
        draft={{ value: mine, set: type }}
        onFocus={() => focus(true)}
        onBlur={() => focus(false)}
      />
      {refusal && (
        <p class="caution" role="alert">
          {refusal.message} Yours is not saved yet.
        </p>
      )}
      {refusal?.code === "stale" && (
        <>
          <blockquote dir="auto">{text}</blockquote>
          <div class="row">
            <Button onClick={() => settleOn(`${text}${long ? "\n" : " "}${added}`)}>
              Keep both
            </Button>
            <Button onClick={() => settleOn(mine)}>Keep mine</Button>
            <Button onClick={() => settleOn(text)}>Keep theirs</Button>
          </div>
        </>
      )}
    </div>
  );
}

/** For words that were refused after their field had gone from the screen. */
function Unsaved({ why, text }: { why?: string; text: string }) {
  return (
    <Dialog title="Your text is not saved">
      <p class="caution">{why}</p>
      <textarea readOnly aria-label="Your text" value={text} />
      <CopyButton text={text}>Copy my text</CopyButton>
      <p class="dim">This browser keeps it, and it is there when you edit the same field again.</p>
    </Dialog>
  );
}
