import { useState } from "preact/hooks";
import { isGraded } from "../link/lines";
import { lines, title } from "../link/view";
import type { Roll } from "../protocol";

// The cells of a 3 by 3 grid that hold a pip, for each face.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const FRESH_MS = 500;

export function Die({ face, counts }: { face: number; counts: boolean }) {
  return (
    <svg class={counts ? "die counts" : "die"} viewBox="0 0 30 30" aria-hidden="true">
      <rect width="30" height="30" rx="6" />
      {PIPS[face - 1]?.map((cell) => (
        <circle key={cell} cx={8 + (cell % 3) * 7} cy={8 + Math.floor(cell / 3) * 7} r="2.6" />
      ))}
    </svg>
  );
}

/** A roll. Its dice tumble if it reached this screen a moment ago. */
export function Dice({ roll, arrived }: { roll: Roll; arrived?: number }) {
  const [fresh, setFresh] = useState(
    arrived !== undefined && performance.now() - arrived < FRESH_MS,
  );
  return (
    <div class={fresh ? "dice tumbling" : "dice"} onAnimationEnd={() => setFresh(false)}>
      <span class="unseen">Rolled {roll.faces.join(", ")}.</span>
      {roll.faces.map((face, place) => (
        <Die key={place} face={face} counts={face === roll.result} />
      ))}
      {isGraded(roll) && <b class={roll.outcome}>{title(roll.outcome)}</b>}
      {roll.result < Math.max(...roll.faces) && <small>No dice, so the lower counts</small>}
    </div>
  );
}

/** A roll on a card. It comes with its story line, so the newest line says whether it is fresh. */
export function CardDice({ roll }: { roll: Roll }) {
  return <Dice roll={roll} arrived={lines.peek().at(-1)?.arrived} />;
}
