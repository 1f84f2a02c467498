import { Field } from "../controls/Field";
import { useDraft } from "../link/drafts";
import { move, myCharacters } from "../link/view";
import { ImportFile } from "../sheet/Files";
import { guideThrough } from "../table/place";
import { MoveDialog } from "./MoveDialog";

export function NewCharacterDialog() {
  const name = useDraft("character", "");
  return (
    <MoveDialog
      title="A new character"
      move={move("character.create")}
      args={{ name: name.value.trim() }}
      drafts={[name]}
      action="Join the crew"
      onDone={() => guideThrough(myCharacters.value.at(-1)?.id ?? "")}
    >
      <Field required autofocus label="Name" draft={name} />
      <ImportFile>Or drop a character's file here, from Foundry or Ninth Box</ImportFile>
    </MoveDialog>
  );
}
