import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog, PauseButton } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { rules, standing } from "../link/view";
import { TOPICS, type Topic, type TopicName } from "./topics";

function paragraphsOf(topic: Topic) {
  const said = topic.says(rules.value, standing.value).filter(Boolean);
  return said.map((text) => <p key={text}>{text}</p>);
}

/** A rule, one tap from where it matters. It opens over a card or a dialog, and leaves it be. */
export function Help({ on }: { on: TopicName }) {
  const topic = TOPICS[on];
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="help"
        aria-haspopup="dialog"
        aria-label={`Help: ${topic.heading}`}
        onClick={() => setOpen(true)}
      />
      {open && <Rule topic={topic} onClosed={() => setOpen(false)} />}
    </>
  );
}

function Rule({ topic, onClosed }: { topic: Topic; onClosed: () => void }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  function close() {
    // Closing the element first returns the focus to whatever opened it.
    element.current?.close();
    onClosed();
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click outside does
    <dialog
      ref={element}
      class="rule"
      aria-label={topic.heading}
      onCancel={close}
      onClick={({ target }) => target === element.current && close()}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it */}
      <section class="stack" aria-label={topic.heading} tabIndex={0}>
        <div class="row">
          <h2>{topic.heading}</h2>
          <PauseButton />
        </div>
        {paragraphsOf(topic)}
        <button type="button" class="button" onClick={close}>
          Got it
        </button>
      </section>
    </dialog>
  );
}

/** A heading on a sheet, with its help. */
export function Helped({ on, children }: { on: TopicName; children: preact.ComponentChildren }) {
  return (
    <div class="helped">
      <h3 class="eyebrow">{children}</h3>
      <Help on={on} />
    </div>
  );
}

export function HowToPlayDialog() {
  const topics = Object.values<Topic>(TOPICS).filter((topic) => paragraphsOf(topic).length > 0);
  return (
    <Dialog title="How to play">
      <div>
        {topics.map((topic) => (
          <Fold key={topic.heading} summary={topic.heading}>
            {paragraphsOf(topic)}
          </Fold>
        ))}
      </div>
    </Dialog>
  );
}
