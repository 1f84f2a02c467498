import { useEffect, useRef } from "preact/hooks";
import { notePress } from "../link/press";
import { Button } from "./Button";
import { useWanted } from "./useWanted";

interface StepperProps {
  label: string;
  value: number;
  least?: number;
  most?: number;
  /** If this returns a promise, the new value is shown until it settles. */
  onChange: (value: number, step: number) => unknown;
}

export function Stepper({ label, least = 0, most, onChange, ...rest }: StepperProps) {
  const [value, want] = useWanted(rest.value);
  const stepBy = (step: number) => want(value + step, onChange(value + step, step));
  return (
    <div class="stepper">
      <span>{label}</span>
      <Button
        repeats
        look="chip"
        label={`${label}: one less`}
        why={value <= least && `It cannot go below ${least}.`}
        onClick={() => stepBy(-1)}
      >
        −
      </Button>
      <b>{value}</b>
      <Button
        repeats
        look="chip"
        label={`${label}: one more`}
        why={value === most && `It cannot go above ${most}.`}
        onClick={() => stepBy(1)}
      >
        +
      </Button>
    </div>
  );
}

const RUN_MS = 500;

interface PatientStepperProps extends StepperProps {
  onChange: (value: number) => unknown;
}

/** A run of quick steps becomes one move, and so one line of the story. */
export function PatientStepper({ onChange, ...rest }: PatientStepperProps) {
  const run = useRef<{ timer: number; end: () => void }>(undefined);
  useEffect(() => {
    const endRun = () => run.current?.end();
    addEventListener("pagehide", endRun);
    return () => removeEventListener("pagehide", endRun);
  }, []);
  const step = (value: number) =>
    new Promise((resolve) => {
      function end() {
        clearTimeout(run.current?.timer);
        run.current = undefined;
        notePress({ labels: [rest.label, String(value)] });
        resolve(onChange(value));
      }
      clearTimeout(run.current?.timer);
      run.current = { timer: setTimeout(end, RUN_MS), end };
    });
  return <Stepper {...rest} onChange={step} />;
}
