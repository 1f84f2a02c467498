import { signal } from "@preact/signals";
import { type ComponentChildren, cloneElement, type VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Help } from "../help/Help";
import type { TopicName } from "../help/topics";
import { latestView } from "../link/connection";
import { move } from "../link/view";
import { ConnectionState } from "../table/ConnectionState";
import { Announcer } from "./Announcer";
import { AllBusy, Button, MoveButton } from "./Button";
import { isolated } from "./direction";
import { focusOn } from "./focus";
import { Toasts } from "./Toasts";

const shown = signal<VNode | undefined>(undefined);
/** The dialog whose move has yet to be answered. It makes no other meanwhile. */
const answerless = signal<VNode | undefined>(undefined);
let opened = 0;

export function openDialog(dialog: VNode) {
  shown.value = cloneElement(dialog, { key: ++opened });
}

export function closeDialog() {
  // Closing the element first returns the focus to whatever opened it.
  document.querySelector<HTMLDialogElement>("dialog:not(.pause, .rule)")?.close();
  shown.value = undefined;
}

/** Wait for a move, then close the dialog that made it. True if the move was made. */
export async function closeAfter(made: Promise<boolean | { ok: boolean }> | undefined) {
  const asking = shown.value;
  answerless.value = asking;
  const answer = await made;
  if (answerless.value === asking) answerless.value = undefined;
  const done = typeof answer === "object" ? answer.ok : Boolean(answer);
  // An answer can come long after, when another dialog is being typed in.
  if (done && shown.value === asking) closeDialog();
  return done;
}

export function OpenDialog() {
  return shown.value ?? null;
}

/** For whatever covers the top bar's own. */
export function PauseButton() {
  if (!latestView.value) return null;
  return (
    <MoveButton move={move("safety.pause")} label="Pause the table">
      Pause
    </MoveButton>
  );
}

interface DialogProps {
  title: string;
  tone?: "past";
  help?: TopicName;
  children: ComponentChildren;
}

export function Dialog({ title, tone, help, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    element.current?.showModal();
    // Left to itself the focus would go to the first button, which pauses the table.
    if (!element.current?.querySelector("[autofocus]")) focusOn(element.current);
  }, []);
  return (
    <dialog ref={element} class={tone} aria-labelledby={heading} onCancel={closeDialog}>
      <Toasts inDialog />
      <div class="heading">
        <h2 id={heading}>{isolated(title)}</h2>
        {help && <Help on={help} />}
        <PauseButton />
        <Button look="button quiet" label="Close" onClick={closeDialog}>
          ✕
        </Button>
      </div>
      {latestView.value && <ConnectionState />}
      <AllBusy value={shown.value !== undefined && answerless.value === shown.value}>
        <div class="stack">{children}</div>
      </AllBusy>
      <Announcer />
    </dialog>
  );
}

/** Ask before something that cannot be taken back. `action` names it, on the button. */
export function confirmFirst(question: string, detail: string, action: string, go: () => unknown) {
  function confirmed() {
    closeDialog();
    go();
  }
  openDialog(
    <Dialog title={question}>
      <p>{detail}</p>
      <div class="actions">
        <Button look="button quiet" onClick={closeDialog}>
          Not now
        </Button>
        <Button look="button primary" onClick={confirmed}>
          {action}
        </Button>
      </div>
    </Dialog>,
  );
}
