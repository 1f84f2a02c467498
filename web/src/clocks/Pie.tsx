import { range } from "../controls/Choices";
import type { ClockView } from "../protocol";

function rim(turn: number) {
  const angle = 2 * Math.PI * turn;
  return `${(20 * Math.sin(angle)).toFixed(2)} ${(-20 * Math.cos(angle)).toFixed(2)}`;
}

export function progressOf({ filled, size }: ClockView) {
  return filled === undefined ? "Progress hidden" : `${filled} of ${size}`;
}

/** With no `filled`, it is a clock whose progress is hidden. */
export function Pie({ size, filled }: { size: number; filled?: number }) {
  return (
    <svg class="pie" viewBox="-21 -21 42 42" aria-hidden="true">
      {range(1, size).map((segment) => (
        <path
          key={segment}
          class={segment <= (filled ?? 0) ? "filled" : undefined}
          d={`M0 0L${rim((segment - 1) / size)}A20 20 0 0 1 ${rim(segment / size)}z`}
        />
      ))}
      {filled === undefined && <text y="7">?</text>}
    </svg>
  );
}
