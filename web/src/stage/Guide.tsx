/** What to do next, while nothing is open. */

import type { ComponentChildren } from "preact";
import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { openDialog } from "../controls/Dialog";
import { characters, inOrder, isGm, part, spareCharacters } from "../link/view";
import { NewCharacterDialog } from "../moves/NewCharacter";
import { BoundariesDialog } from "../safety/Boundaries";
import { InviteDialog } from "../seats/Invite";
import { KeepLink } from "../seats/KeepLink";
import { CopyOwnLink, hasSavedOwnLink, LocalOnly, useLinks } from "../seats/links";
import { guideThrough, myCharacter } from "../table/place";
import { setPhase } from "../table/TopBar";

const HINTS = {
  free: "Talk, scheme and let the dice answer questions. Flashbacks come with the job.",
  job: "Something in the way? Roll an action, or flash back to how the crew planned for it.",
  downtime: "The job is over. Each character can relax to clear their stress.",
};

export function Guide() {
  const beforeFirstJob = part("phase") === "free" && !part("job") && part("jobs_done") === 0;
  if (isGm.value && beforeFirstJob) return <SettingUp />;
  return (
    <>
      <NextStep />
      <KeepLink />
    </>
  );
}

function NextStep() {
  const character = myCharacter.value;
  if (!isGm.value && !character) {
    const spare = spareCharacters().map(({ name }) => name);
    const text =
      spare.length > 0
        ? `Make someone new, or ask the GM to hand you one of these: ${spare.join(", ")}.`
        : "A name is enough to start with.";
    return (
      <Hint heading="Who are you playing?" text={text}>
        <Button look="button primary" onClick={() => openDialog(<NewCharacterDialog />)}>
          Make a character
        </Button>
      </Hint>
    );
  }
  if (character && character.dots_left > 0) {
    return (
      <Hint heading={`What is ${character.name} good at?`} text="Each dot in an action is a die.">
        <Button look="button primary" onClick={() => guideThrough(character.id)}>
          Fill in the sheet
        </Button>
      </Hint>
    );
  }
  if (character?.status === "out") {
    const text = "You can still talk, and offer devil's bargains on other people's rolls.";
    return <Hint heading={`${character.name} is out of action`} text={text} />;
  }
  return <Hint text={HINTS[part("phase")]} />;
}

function Hint(props: { heading?: string; text: string; children?: ComponentChildren }) {
  return (
    <section class="hint">
      {props.heading && <h2>{props.heading}</h2>}
      <p class="dim">{props.text}</p>
      {props.children}
    </section>
  );
}

function SettingUp() {
  const links = useLinks();
  const invited = inOrder(part("seats")).some((seat) => seat.role === "player");
  const hasCrew = characters.value.length > 0;
  const unready = characters.value.filter(({ dots_left }) => dots_left > 0);
  return (
    <section class="panel setting-up">
      <h2>Set the table</h2>
      <ol>
        <Step done={invited} heading="Invite your players">
          <div class="row">
            <CopyButton look={invited ? "button" : "button primary"} text={links?.invite?.url}>
              Copy invite link
            </CopyButton>
            <Button look="button quiet" onClick={() => openDialog(<InviteDialog />)}>
              Show the QR code
            </Button>
          </div>
          <LocalOnly links={links} />
        </Step>
        <Step done={hasSavedOwnLink()} heading="Save your own link">
          <p class="dim">It is your way back in if this browser forgets. Keep it private.</p>
          <CopyOwnLink />
        </Step>
        <Step
          done={Object.keys(part("boundaries") ?? {}).length > 0}
          heading="Agree on lines and veils"
        >
          <p class="dim">Anyone can add one without a name, and anyone can pause the table.</p>
          <Button onClick={() => openDialog(<BoundariesDialog />)}>Lines and veils</Button>
        </Step>
        <Step done={hasCrew && unready.length === 0} heading="Make characters">
          <p class="dim">Players name theirs as they sit down, then fill in their sheets.</p>
          {unready.map(({ id, name, dots_left }) => (
            <p key={id} class="dim">
              <bdi>{name}</bdi> · dots to place: {dots_left}
            </p>
          ))}
        </Step>
        <Step done={false} heading="Start a job">
          <p class="dim">Skip the planning. That is what flashbacks are for.</p>
          <Button look={hasCrew ? "button primary" : "button"} onClick={() => setPhase("job")}>
            Start the job
          </Button>
        </Step>
      </ol>
    </section>
  );
}

function Step(props: { done: boolean; heading: string; children: ComponentChildren }) {
  return (
    <li data-done={props.done}>
      <h3>
        {props.heading}
        {props.done && <span class="unseen"> (done)</span>}
      </h3>
      {props.children}
    </li>
  );
}
