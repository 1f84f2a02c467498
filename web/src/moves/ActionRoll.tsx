/** The ways to begin a roll on one of a character's actions. */

import { useState } from "preact/hooks";
import { Button, Caution } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { closeAfter, Dialog, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { toast } from "../controls/Toasts";
import { useDraft } from "../link/drafts";
import { move, rules, standing, title } from "../link/view";
import type { CharacterView } from "../protocol";
import { myCharacter, showTable } from "../table/place";
import { FortuneDialog } from "./Fortune";
import { ActingAs } from "./MoveDialog";

/** Open an action roll, or off a job the fortune roll that takes its place. */
export async function rollAction(character: CharacterView, action: string) {
  const starting = move("action.start", character.id);
  if (!standing.value.action_rolls)
    openDialog(<FortuneDialog character={character} stat={action} />);
  else if (starting?.why) toast(starting.why);
  else if (!starting?.busy && (await starting?.make({ action }))) showTable();
}

interface ActionButtonsProps {
  character: CharacterView;
  verb?: string;
  /** Only these can be picked. */
  open?: string[];
  onChoose?: (action: string) => unknown;
}

export function ActionButtons({ character, verb = "Roll", open, onChoose }: ActionButtonsProps) {
  const groups = Object.values(rules.value.attributes).map((each) => each.actions);
  const actions = groups.flat();
  return (
    <div class="action-buttons" style={{ "--across": Math.min(groups[0]?.length ?? 3, 4) }}>
      {actions.map((action) => (
        <Button
          key={action}
          look="action"
          why={open && !open.includes(action) && "That cannot be raised just now."}
          label={`${verb} ${title(action)}`}
          onClick={() => (onChoose ? onChoose(action) : rollAction(character, action))}
        >
          {title(action)}
          <Dots rating={character.actions[action] ?? 0} />
        </Button>
      ))}
    </div>
  );
}

function Dots({ rating }: { rating: number }) {
  return (
    <span class="dots">
      {Array.from({ length: rules.value.ratings.highest }, (_, dot) => (
        <span key={dot} class={dot < rating ? "dot filled" : "dot"} />
      ))}
    </span>
  );
}

const WAYS: Choice<"action.start" | "team.start">[] = [
  { value: "action.start", label: "Alone" },
  { value: "team.start", label: "As teamwork" },
];

/** `who` is given when the GM rolls for a player. */
export function ActionDialog({ who }: { who?: CharacterView }) {
  const goal = useDraft("goal", "");
  const [way, setWay] = useState<(typeof WAYS)[number]["value"]>("action.start");
  const character = who ?? myCharacter.value;
  const starting = move(way, character?.id ?? "");
  async function start(action: string) {
    if (starting?.busy || !(await closeAfter(starting?.make({ action, goal: goal.value })))) return;
    goal.clear();
    showTable();
  }
  return (
    <Dialog title="Action roll" help="actions">
      {!who && <ActingAs />}
      <Field label="What are you trying to do?" placeholder="Or just say it aloud" draft={goal} />
      <Choices label="With whom" look="segment" choices={WAYS} chosen={way} onChoose={setWay} />
      {character && <ActionButtons character={character} onChoose={start} />}
      <Caution move={starting} />
      <p class="dim">Pick an action. You will see the odds, and can push, before you roll.</p>
    </Dialog>
  );
}
