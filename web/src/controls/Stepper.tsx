import { Button } from "./Button";

interface StepperProps {
  label: string;
  value: number;
  onChange: (value: number) => unknown;
}

export function Stepper({ label, value, onChange }: StepperProps) {
  return (
    <div class="stepper">
      <span>{label}</span>
      <Button
        look="chip"
        label={`${label}: one less`}
        why={value === 0 && "It cannot go below 0."}
        onClick={() => onChange(value - 1)}
      >
        −
      </Button>
      <b>{value}</b>
      <Button look="chip" label={`${label}: one more`} onClick={() => onChange(value + 1)}>
        +
      </Button>
    </div>
  );
}
