import { Button, MoveButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { QuickAdd } from "../controls/QuickAdd";
import { PatientStepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { inOrder, isGm, isSeated, move, part } from "../link/view";
import type { Feature } from "../protocol";

export function CrewSheet() {
  const { level, funds, xp } = part("crew");
  const base = inOrder(part("base"));
  return (
    <Dialog title={part("name")}>
      {isGm.value ? (
        <>
          <PatientStepper
            label="Level"
            value={level}
            most={part("highest_level")}
            onChange={(level) => send("crew.set", { level })}
          />
          <PatientStepper
            label="Funds"
            value={funds}
            onChange={(funds) => send("crew.set", { funds })}
          />
          <PatientStepper label="Crew xp" value={xp} onChange={(xp) => send("crew.set", { xp })} />
        </>
      ) : (
        <p>
          Level <b>{level}</b> · <b>{funds}</b> funds · <b>{xp}</b> xp
        </p>
      )}
      <MoveButton move={move("advance.crew")} />
      <section class="stack ruled">
        <h3 class="eyebrow">The base</h3>
        {base.length === 0 && <p class="dim">A workshop, a secret door, a roof with a view.</p>}
        <ul class="list">
          {base.map((feature) => (
            <Part key={feature.id} feature={feature} />
          ))}
        </ul>
        {isSeated.value && (
          <QuickAdd id="base" label="A new feature" add={(name) => send("base.add", { name })} />
        )}
      </section>
    </Dialog>
  );
}

function Part({ feature: { id, name, damaged } }: { feature: Feature }) {
  const change = damaged ? "Repair" : "Damage";
  return (
    <li>
      <span>
        <bdi>{name}</bdi> {damaged && <span class="pill hurt">Damaged</span>}
      </span>
      {isSeated.value && (
        <>
          <Button
            look="link"
            label={`${change} ${name}`}
            onClick={() => send("base.damage", { feature: id, damaged: !damaged })}
          >
            {change}
          </Button>
          <Button
            look="button quiet"
            label={`Remove ${name}`}
            onClick={() => send("base.remove", { feature: id })}
          >
            ✕
          </Button>
        </>
      )}
    </li>
  );
}
