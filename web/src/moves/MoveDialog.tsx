import type { ComponentChildren } from "preact";
import { Button, Caution } from "../controls/Button";
import { Choices, named } from "../controls/Choices";
import { closeAfter, Dialog } from "../controls/Dialog";
import { Form } from "../controls/Form";
import type { TopicName } from "../help/topics";
import { spent } from "../link/draftStore";
import { isInPlay, type Move, myCharacters } from "../link/view";
import type { Commands } from "../protocol";
import { myCharacter, playAs, showTable } from "../table/place";

interface MoveDialogProps<Name extends keyof Commands> {
  title: string;
  tone?: "past";
  help?: TopicName;
  move: Move<Name> | undefined;
  args: Partial<Commands[Name]>;
  /** Cleared once the move is made. A refusal leaves them, and the dialog, as they are. */
  drafts: { key: string }[];
  action: string;
  onDone?: () => void;
  children: ComponentChildren;
}

/** A form that makes one move. */
export function MoveDialog<Name extends keyof Commands>(props: MoveDialogProps<Name>) {
  const { move, onDone = showTable } = props;
  const why = move ? move.why : "That can no longer be done: the table has moved on.";
  async function submit() {
    if (await closeAfter(move?.make(props.args, { drafts: spent(props.drafts) }))) onDone();
  }
  return (
    <Dialog title={props.title} tone={props.tone} help={props.help}>
      <Form onSubmit={submit}>
        {props.children}
        <Caution move={{ why, warning: move?.warning }} />
        <Button submit look="button primary" why={why} busy={move?.busy}>
          {props.action}
        </Button>
      </Form>
    </Dialog>
  );
}

/** For a seat with several characters: which of them is acting. */
export function ActingAs() {
  const mine = myCharacters.value.filter(isInPlay);
  if (mine.length < 2) return null;
  return (
    <Choices
      label="Character"
      choices={named(mine)}
      chosen={myCharacter.value?.id}
      onChoose={playAs}
    />
  );
}
