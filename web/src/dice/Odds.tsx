import { title } from "../link/view";
import type { PoolView } from "../protocol";

const OUTCOMES = ["bad", "mixed", "good", "critical"] as const;

export function percent(chance: number) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "under 1%";
  return rounded === 100 && chance < 1 ? "over 99%" : `${rounded}%`;
}

export function diceCount(dice: number) {
  return dice === 1 ? "1 die" : `${dice} dice`;
}

export function OddsBar({ pool }: { pool: PoolView }) {
  return (
    <span class="odds-bar" aria-hidden="true">
      {OUTCOMES.filter((outcome) => pool[outcome] > 0).map((outcome) => (
        <span key={outcome} class={outcome} style={{ flexGrow: pool[outcome] }} />
      ))}
    </span>
  );
}

export function Odds({ pool }: { pool: PoolView }) {
  const chances = OUTCOMES.filter((outcome) => pool[outcome] > 0).map(
    (outcome) => `${title(outcome)} ${percent(pool[outcome])}`,
  );
  return (
    <div class="odds">
      <OddsBar pool={pool} />
      <p class="dim">
        {chances.join(" · ")}
        {pool.dice === 0 && " · Two dice, and the worse counts"}
      </p>
    </div>
  );
}
