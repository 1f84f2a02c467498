import { useId, useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { rules, standing } from "../link/view";
import { TOPICS, type Topic, type TopicName } from "./topics";

function paragraphsOf(topic: Topic) {
  const said = topic.says(rules.value, standing.value).filter(Boolean);
  return said.map((text) => <p key={text}>{text}</p>);
}

/** A rule, one tap from where it matters. It opens over a card or a dialog, and leaves it be. */
export function Help({ on }: { on: TopicName }) {
  const [id, topic] = [useId(), TOPICS[on]];
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="help" popovertarget={id} aria-label={`Help: ${topic.heading}`} />
      <section
        id={id}
        class="rule"
        popover="auto"
        aria-label={topic.heading}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
        tabIndex={0}
        onBeforeToggle={({ newState }) => newState === "open" && setOpen(true)}
        onToggle={({ newState, currentTarget }) =>
          newState === "open" ? currentTarget.focus() : setOpen(false)
        }
        onFocusOut={({ currentTarget, relatedTarget }) => {
          const next = relatedTarget as Element | null;
          if (next && !next.closest(`#${id}, [popovertarget=${id}]`)) currentTarget.hidePopover();
        }}
      >
        {open && (
          <div class="stack">
            <h2>{topic.heading}</h2>
            {paragraphsOf(topic)}
            <button type="button" class="button" popovertarget={id} popovertargetaction="hide">
              Got it
            </button>
          </div>
        )}
      </section>
    </>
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
