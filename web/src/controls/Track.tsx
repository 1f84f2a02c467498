import { Boxes } from "../crew/Stress";

interface TrackProps {
  label: string;
  value: number;
  length: number;
  tone?: "good" | "past";
}

/** A row of boxes, such as xp or heat. */
export function Track({ label, value, length, tone }: TrackProps) {
  return (
    <div class="track" data-tone={tone} role="img" aria-label={`${label}: ${value} of ${length}`}>
      <span>{label}</span>
      <Boxes boxes={length} marked={value} promised={0} />
      <b>{value}</b>
    </div>
  );
}
