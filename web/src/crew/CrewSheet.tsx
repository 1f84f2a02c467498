import { MoveButton } from "../controls/Button";
import { Dialog, openDialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { SharedText } from "../controls/SharedText";
import { PatientStepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { fundsName, isGm, isSeated, levelName, move, part, rules, tier, title } from "../link/view";
import { ImportFile } from "../sheet/Files";
import { Playbooks } from "../sheet/Playbooks";
import { crewField } from "../writing/texts";
import { Cohorts } from "./Cohorts";
import { Holdings } from "./Holdings";
import { Standing } from "./Standing";

export function backToTheCrew() {
  openDialog(<CrewSheet />);
}

export function CrewSheet() {
  const { level, funds, xp } = part("crew");
  const crew = tier.value;
  return (
    <Dialog title={part("name")} help="crew">
      {isGm.value ? (
        <div class="row steppers">
          <PatientStepper
            label={levelName.value}
            value={level}
            most={part("highest_level")}
            onChange={(level) => send("crew.set", { level })}
          />
          <PatientStepper
            label={title(fundsName.value)}
            value={funds}
            onChange={(funds) => send("crew.set", { funds })}
          />
          <PatientStepper label="Crew xp" value={xp} onChange={(xp) => send("crew.set", { xp })} />
        </div>
      ) : (
        <p>
          {levelName.value} <b>{crew?.level ?? level}</b> · <b>{funds}</b> {fundsName.value} ·{" "}
          <b>{xp}</b> xp
        </p>
      )}
      <MoveButton move={move("advance.crew")} />
      {crew && <Standing crew={crew} />}
      {rules.value.sheet.crew_fields.length > 0 && (
        <Fold summary="Who they are">
          {rules.value.sheet.crew_fields.map((field) => (
            <Detail key={field} field={field} />
          ))}
        </Fold>
      )}
      <Holdings />
      {crew && <Cohorts crew={crew} />}
      {isSeated.value && <Playbooks />}
      {crew && isGm.value && <ImportFile>Drop a crew's file from Foundry here</ImportFile>}
    </Dialog>
  );
}

function Detail({ field }: { field: string }) {
  const written = part("crew_details")[field] ?? "";
  if (!isSeated.value) return written ? <p dir="auto">{`${title(field)}: ${written}`}</p> : null;
  return <SharedText text={crewField(part("name"), field)} />;
}
