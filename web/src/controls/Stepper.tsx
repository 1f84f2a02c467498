import { useRef, useState } from "preact/hooks";
import { Button } from "./Button";

interface StepperProps {
  label: string;
  value: number;
  least?: number;
  most?: number;
  onChange: (value: number) => unknown;
}

export function Stepper({ label, value, least = 0, most, onChange }: StepperProps) {
  return (
    <div class="stepper">
      <span>{label}</span>
      <Button
        repeats
        look="chip"
        label={`${label}: one less`}
        why={value <= least && `It cannot go below ${least}.`}
        onClick={() => onChange(value - 1)}
      >
        −
      </Button>
      <b>{value}</b>
      <Button
        repeats
        look="chip"
        label={`${label}: one more`}
        why={value === most && `It cannot go above ${most}.`}
        onClick={() => onChange(value + 1)}
      >
        +
      </Button>
    </div>
  );
}

const RUN_MS = 500;

/** A run of quick steps becomes one move, and so one line of the story. */
export function PatientStepper({ value, onChange, ...rest }: StepperProps) {
  const [wanted, setWanted] = useState<number>();
  const timer = useRef<number>(undefined);
  function step(next: number) {
    setWanted(next);
    clearTimeout(timer.current);
    const mine = setTimeout(async () => {
      await onChange(next);
      if (timer.current === mine) setWanted(undefined);
    }, RUN_MS);
    timer.current = mine;
  }
  return <Stepper {...rest} value={wanted ?? value} onChange={step} />;
}
