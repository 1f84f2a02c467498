import { Choices, toggled } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { PatientStepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { characterOf, rules, standing, title } from "../link/view";
import type { Commands, Status } from "../protocol";
import { xpOn } from "./Experience";

const STATUSES: Record<Status, string> = {
  active: "In action",
  out: "Out of action",
  retired: "Retired",
  dead: "Dead",
};

export function CorrectionsDialog({ id }: { id: string }) {
  const character = characterOf(id);
  if (!character) return <Dialog title="Correct the sheet">That character has gone.</Dialog>;
  const tracks = Object.keys(standing.value.tracks);
  const correct = (values: Omit<Commands["character.correct"], "character">) =>
    send("character.correct", { character: id, ...values });
  return (
    <Dialog title={`Correct ${character.name}'s sheet`}>
      <p class="dim">
        Each change goes into the story. The rest can be edited on the sheet itself.
      </p>
      <PatientStepper
        label="Stress"
        value={character.stress}
        most={standing.value.stress_boxes}
        onChange={(stress) => correct({ stress })}
      />
      {tracks.map((track) => (
        <PatientStepper
          key={track}
          label={tracks.length > 1 ? `${title(track)} xp` : "Xp"}
          value={xpOn(character, track)}
          onChange={(xp) => correct({ xp, track })}
        />
      ))}
      {rules.value.harm.healing_clock > 0 && (
        <PatientStepper
          label="Healing"
          value={character.healing}
          onChange={(healing) => correct({ healing })}
        />
      )}
      {character.means && (
        <>
          <PatientStepper
            label="Stash"
            value={character.means.stash}
            onChange={(stash) => correct({ stash })}
          />
          <PatientStepper
            label="Extra activities"
            value={character.means.granted}
            onChange={(granted) => correct({ granted })}
          />
        </>
      )}
      <Choices
        titled
        label="Traumas"
        choices={Object.keys(rules.value.trauma.names).map((value) => ({ value, label: value }))}
        chosen={character.traumas}
        onChoose={(trauma) => correct({ traumas: toggled(character.traumas, trauma) })}
      />
      <PatientStepper
        label="Traumas to choose"
        value={character.traumas_owed}
        onChange={(traumas_owed) => correct({ traumas_owed })}
      />
      <Choices
        titled
        label="Status"
        choices={(Object.keys(STATUSES) as Status[]).map((value) => ({
          value,
          label: STATUSES[value],
        }))}
        chosen={character.status}
        onChoose={(status) => correct({ status })}
      />
    </Dialog>
  );
}
