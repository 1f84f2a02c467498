import { PatientStepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { rules, title } from "../link/view";

interface CountersProps {
  values: Record<string, number>;
  /** Whose they are, unless they are the crew's. */
  character?: string;
  editable: boolean;
}

export function Counters({ values, character, editable }: CountersProps) {
  const order = Object.keys(rules.value.counters);
  const inOrder = Object.entries(values).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  return (
    <>
      {inOrder.map(([counter, value]) =>
        editable ? (
          <PatientStepper
            key={counter}
            label={title(counter)}
            value={value}
            most={rules.value.counters[counter]?.most}
            onChange={(value) => send("counter.set", { counter, value, character })}
          />
        ) : (
          <p key={counter}>
            {title(counter)} <b>{value}</b>
          </p>
        ),
      )}
    </>
  );
}
