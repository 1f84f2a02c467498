import { useState } from "preact/hooks";
import { Field } from "../controls/Field";
import { Switch } from "../controls/Switch";
import { useDraft } from "../link/drafts";
import { characters, move, myCharacters, playerOf } from "../link/view";
import { namesake } from "../seats/names";
import { ImportFile } from "../sheet/Files";
import { guideThrough } from "../table/place";
import { MoveDialog } from "./MoveDialog";

export function NewCharacterDialog() {
  const name = useDraft("character", "");
  const creating = move("character.create");
  const twin = creating?.busy ? undefined : namesake(name.value, characters.value);
  const [meant, setMeant] = useState(false);
  const doubt =
    twin && !meant
      ? `${twin.name} is already in the crew, played by ${playerOf(twin)}. Do you want a second?`
      : undefined;
  return (
    <MoveDialog
      title="A new character"
      move={creating && { ...creating, why: creating.why ?? doubt }}
      args={{ name: name.value.trim() }}
      drafts={[name]}
      action="Join the crew"
      onDone={() => guideThrough(myCharacters.value.at(-1)?.id ?? "")}
    >
      <Field required autofocus label="Name" draft={name} />
      {twin && (
        <Switch on={meant} onChange={setMeant}>
          Make a second character of this name
        </Switch>
      )}
      <ImportFile>Or drop a character's file here, from Foundry or Ninth Box</ImportFile>
    </MoveDialog>
  );
}
