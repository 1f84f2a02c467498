import { useLayoutEffect, useRef } from "preact/hooks";
import { Announcer } from "../controls/Announcer";
import { MoveButton } from "../controls/Button";
import { Fold } from "../controls/Fold";
import { focusOn } from "../controls/focus";
import { QuickAdd } from "../controls/QuickAdd";
import { Toasts } from "../controls/Toasts";
import { outbox, send } from "../link/connection";
import { isGm, isGmHere, isSeated, move, part } from "../link/view";
import { ConnectionState, lineProblem } from "../table/ConnectionState";
import { Boundaries } from "./Boundaries";

/** It covers every screen. The one that asked for it is covered at once, and looks the same. */
export function Pause() {
  const pause = part("pause");
  const asked = outbox.letters.value.some(({ command }) => command.name === "safety.pause");
  if (!pause && !asked) return null;
  return <Paused topics={pause?.topics ?? []} onlyHere={!pause && Boolean(lineProblem())} />;
}

function Paused({ topics, onlyHere }: { topics: string[]; onlyHere: boolean }) {
  const heading = onlyHere ? "Your screen is covered" : "The table is paused";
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
    <dialog ref={element} class="pause" aria-label={heading} onClose={cover}>
      <Toasts inDialog />
      {lineProblem() && <ConnectionState />}
      <div class="stack">
        <h2>{heading}</h2>
        {onlyHere && (
          <p class="caution" role="alert">
            The table is not paused yet, so say it aloud too.
          </p>
        )}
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
