/** A crew with a tier: its rep, heat and hold. */

import { Button, MoveButton } from "../controls/Button";
import { Choices, named } from "../controls/Choices";
import { openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { PatientStepper } from "../controls/Stepper";
import { Switch } from "../controls/Switch";
import { Track } from "../controls/Track";
import { send } from "../link/connection";
import { useForm } from "../link/drafts";
import { characters, fundsName, inOrder, isGm, isInPlay, move, part, rules } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import type { Tier } from "../protocol";

export function Notoriety({ crew }: { crew: Tier }) {
  const { rep, heat, wanted, funds } = part("crew");
  return (
    <div class="notoriety">
      <Track label="Rep" value={rep} length={crew.rep_needed} tone="good" />
      <Track label="Heat" value={heat} length={rules.value.crew.heat} />
      <div class="pills">
        <span class="pill">{crew.weak_hold ? "Weak hold" : "Strong hold"}</span>
        {crew.turf > 0 && <span class="pill">{crew.turf} turf</span>}
        {wanted > 0 && <span class="pill hurt">Wanted {wanted}</span>}
        {crew.at_war && <span class="pill hurt">At war</span>}
        {funds > crew.vault && (
          <span class="pill hurt">
            Room for only {crew.vault} {fundsName.value}
          </span>
        )}
      </div>
    </div>
  );
}

export function Standing({ crew }: { crew: Tier }) {
  const { rep, heat, wanted, weak_hold } = part("crew");
  const limits = rules.value.crew;
  return (
    <section class="stack ruled">
      <Notoriety crew={crew} />
      <p class="dim">
        The vault has room for {crew.vault} {fundsName.value}.
      </p>
      {isGm.value && (
        <>
          <div class="row steppers">
            <PatientStepper
              label="Rep"
              value={rep}
              most={limits.rep}
              onChange={(rep) => send("crew.set", { rep })}
            />
            <PatientStepper
              label="Heat"
              value={heat}
              most={limits.heat - 1}
              onChange={(heat) => send("crew.set", { heat })}
            />
            <PatientStepper
              label="Wanted"
              value={wanted}
              most={limits.most_wanted}
              onChange={(wanted) => send("crew.set", { wanted })}
            />
          </div>
          <Switch on={weak_hold} onChange={(weak_hold) => send("crew.set", { weak_hold })}>
            Its own hold is weak
          </Switch>
          <div class="row">
            <MoveButton move={move("crew.weaken")}>Lose hold</MoveButton>
            <Button onClick={() => openDialog(<PrisonDialog />)}>Someone goes to prison</Button>
          </div>
        </>
      )}
      <MoveButton move={move("crew.develop")} />
    </section>
  );
}

function PrisonDialog() {
  const form = useForm("prison", {
    character: null as string | null,
    who: "",
    helped: null as string | null,
  });
  const factions = inOrder(part("factions"));
  return (
    <MoveDialog
      title="Prison"
      move={move("crew.incarcerate")}
      args={form.values}
      drafts={[form]}
      action="Clear the heat, and lower the wanted level"
    >
      <Choices<string | null>
        titled
        label="Who takes the fall?"
        choices={[
          { value: null, label: "Someone else" },
          ...named(characters.value.filter(isInPlay)),
        ]}
        {...form.choice("character")}
      />
      {form.values.character === null ? (
        <Field
          label="Who?"
          placeholder="A friend, a contact or a framed enemy"
          draft={form.field("who")}
        />
      ) : (
        <Choices<string | null>
          titled
          label="If it goes well inside, they help"
          choices={[{ value: null, label: "Nobody" }, ...named(factions)]}
          {...form.choice("helped")}
        />
      )}
    </MoveDialog>
  );
}
