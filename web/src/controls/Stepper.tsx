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
