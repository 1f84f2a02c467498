import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { closeDialog, Dialog, openDialog } from "../controls/Dialog";
import { retellings } from "../link/lines";
import { useAnswer } from "../link/useAnswer";
import { part } from "../link/view";
import type { Marks, Session, Sessions, Step } from "../protocol";
import { SessionChoices } from "../sessions/SessionChoices";
import { dateOf } from "../story/Line";
import { backToLive, linkTo, replaying } from "./moment";
import { Reel } from "./Reel";

const SPEEDS = [1, 2, 4];

/** Long enough to read what a step says. */
function lingerMs(step: Step) {
  const letters = step.lines.reduce((sum, line) => sum + line.text.length, 0);
  return Math.min(700 + 25 * letters, 5000);
}

export function Replay() {
  const reel = useMemo(() => new Reel(), []);
  useEffect(() => void reel.seek(replaying.value?.at ?? 0), [replaying.value]);
  // Words that have just been struck must not stay on this screen.
  useEffect(() => void (reel.at.value && reel.seek(reel.at.value)), [retellings.value]);
  return reel.at.value === undefined ? null : <Controls reel={reel} at={reel.at.value} />;
}

function usePlayback(reel: Reel, speed: number) {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    let stopped = !playing;
    async function next() {
      const step = await reel.step();
      if (stopped) return;
      if (step) timer = setTimeout(next, lingerMs(step) / speed);
      else setPlaying(false);
    }
    if (playing) next();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [playing, speed]);
  return [playing, setPlaying] as const;
}

function Controls({ reel, at }: { reel: Reel; at: number }) {
  const [speed, setSpeed] = useState(1);
  const [playing, setPlaying] = usePlayback(reel, speed);
  const [dragged, setDragged] = useState<number>();
  const session = part("session");
  const sessions = useAnswer<Sessions>("/sessions").answer?.sessions ?? [];
  const marks = useAnswer<Marks>(`/marks?session=${session}`, replaying.value).answer?.marks ?? [];
  const first = sessions[0]?.began ?? at;
  function seek(to: number) {
    setPlaying(false);
    return reel.seek(to);
  }
  function scrub(place: number) {
    setDragged(place);
    seek(marks[place] ?? at);
  }
  useEffect(() => void (playing && setDragged(undefined)), [playing]);
  function letGo() {
    setPlaying(false);
    setDragged(undefined);
  }
  function stepBy(move: () => unknown) {
    letGo();
    move();
  }
  // “Replay from here” takes over from the slider and from playing.
  useEffect(letGo, [replaying.value]);
  function pickSession() {
    function go({ began }: Session) {
      closeDialog();
      stepBy(() => reel.seek(began));
    }
    openDialog(
      <Dialog title="Replay a session">
        <SessionChoices sessions={sessions} chosen={session} onChoose={go} />
      </Dialog>,
    );
  }
  return (
    <section class="replay" aria-label="Replay">
      <div class="row">
        <Button
          repeats
          look="chip"
          label="One step back"
          why={at <= first && "This is the start."}
          onClick={() => stepBy(() => reel.seek(at - 1))}
        >
          ‹
        </Button>
        <Button look="button play" onClick={() => setPlaying(!playing)}>
          {playing ? "Stop" : "Play"}
        </Button>
        <Button repeats look="chip" label="One step on" onClick={() => stepBy(() => reel.step())}>
          ›
        </Button>
        <Button
          repeats
          look="button quiet"
          label={`Speed: ${speed} times`}
          onClick={() => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1)}
        >
          {speed}×
        </Button>
        <Button look="button quiet" onClick={pickSession}>
          Session {session} ▾
        </Button>
      </div>
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={dateOf({ at })}
        max={Math.max(marks.length - 1, 0)}
        value={dragged ?? marks.findLastIndex((mark) => mark <= at)}
        onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
      />
      <div class="row">
        <small>{dateOf({ at })}</small>
        <CopyButton look="button quiet" text={linkTo(at)}>
          Copy link
        </CopyButton>
        <Button look="button primary" onClick={backToLive}>
          Back to live
        </Button>
      </div>
    </section>
  );
}
