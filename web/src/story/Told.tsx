import { useEffect } from "preact/hooks";
import { Button, MoveButton } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { closeDialog, confirmFirst, Dialog, openDialog } from "../controls/Dialog";
import { send } from "../link/connection";
import { retellings, type StoryLine } from "../link/lines";
import { move } from "../link/view";
import { linkTo, replayFrom } from "../replay/moment";
import { dateOf, Line } from "./Line";

/** A line, with the way to its moment. The Tab key passes over one that is `skipped`. */
export function Told({ line, skipped }: { line: StoryLine; skipped?: boolean }) {
  return (
    <div class="told">
      <Line line={line} />
      <button
        type="button"
        class="more"
        aria-label="About this line"
        tabIndex={skipped ? -1 : 0}
        onClick={() => openDialog(<LineDialog line={line} />)}
      />
    </div>
  );
}

function LineDialog({ line }: { line: StoryLine }) {
  const told = retellings.value;
  // It holds its own copy of the words, which may since have been struck.
  useEffect(() => () => void (retellings.peek() > told && closeDialog()), [told]);
  const stands = line.tone !== "struck";
  const striking = stands && !line.whisper ? move("line.strike") : undefined;
  const remove = () =>
    confirmFirst(
      "Remove this whisper?",
      "Its words go for good, for both of you. Nobody else is told.",
      "Remove it",
      () => send("whisper.remove", { line: line.id, at: line.at }),
    );
  const strike = () =>
    confirmFirst(
      "Strike this line from the record?",
      "Its words go for good: from the story, the plan, replays and recaps, and wherever else they were quoted. What happened in the game stands, and no earlier move can be undone.",
      "Strike it",
      () => striking?.make({ line: line.id, at: line.at }),
    );
  function replay() {
    closeDialog();
    replayFrom(line.at);
  }
  return (
    <Dialog title={dateOf(line)}>
      <Line line={line} />
      <div class="row">
        <Button onClick={replay}>Replay from here</Button>
        <CopyButton text={linkTo(line.at)}>Copy a link to this moment</CopyButton>
        <MoveButton move={striking} look="button quiet" onClick={strike}>
          Strike from the record
        </MoveButton>
        {stands && line.whisper && !line.strikes && (
          <Button look="button quiet" onClick={remove}>
            Remove this whisper
          </Button>
        )}
      </div>
    </Dialog>
  );
}
