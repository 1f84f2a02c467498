import { useLayoutEffect, useRef } from "preact/hooks";
import { Announcer } from "../controls/Announcer";
import { MoveButton } from "../controls/Button";
import { Fold } from "../controls/Fold";
import { focusOn } from "../controls/focus";
import { QuickAdd } from "../controls/QuickAdd";
import { send } from "../link/connection";
import { isGm, isGmHere, isSeated, move, part } from "../link/view";
import { Boundaries } from "./Boundaries";

/** It covers every screen, and looks the same on the one that asked for it. */
export function Pause() {
  const pause = part("pause");
  return pause ? <Paused topics={pause.topics} /> : null;
}

function Paused({ topics }: { topics: string[] }) {
  const element = useRef<HTMLDialogElement>(null);
  function cover() {
    if (!element.current?.isConnected) return;
    element.current.showModal();
    // Not on a control: someone in mid-sentence would type into it, or press it.
    focusOn(element.current);
  }
  useLayoutEffect(() => {
    const [dialog, interrupted] = [element.current, document.activeElement as HTMLElement | null];
    cover();
    return () => {
      dialog?.remove();
      interrupted?.focus();
    };
  }, []);
  return (
    <dialog ref={element} class="pause" aria-label="The table is paused" onClose={cover}>
      <div class="stack">
        <h2>The table is paused</h2>
        {isSeated.value ? <Talking topics={topics} /> : <p class="dim">Play will go on shortly.</p>}
      </div>
      <Announcer />
    </dialog>
  );
}

function Talking({ topics }: { topics: string[] }) {
  return (
    <>
      <p>Someone would like to stop, or to steer away. Nobody has to say who, or why.</p>
      {topics.map((topic) => (
        <blockquote key={topic} dir="auto">
          {topic}
        </blockquote>
      ))}
      <QuickAdd
        id="topic"
        label="Name the topic, if you like"
        add={(topic) => send("safety.pause", { topic })}
      />
      <Fold summary="Lines and veils">
        <Boundaries />
      </Fold>
      {isGm.value || !isGmHere() ? (
        <MoveButton move={move("safety.resume")} look="button primary">
          Resume play
        </MoveButton>
      ) : (
        <p class="dim">The GM will resume when everyone is ready.</p>
      )}
    </>
  );
}
