import { Dialog } from "../controls/Dialog";
import { useAnswer } from "../link/useAnswer";
import { lines } from "../link/view";
import type { DiceTally, Tally } from "../protocol";
import { Die } from "./Dice";
import { percent } from "./Odds";

export function TallyDialog() {
  const { answer, problem } = useAnswer<DiceTally>(
    "/dice",
    lines.value.findLast((line) => line.roll)?.id,
  );
  return (
    <Dialog title="The dice so far">
      {answer && <Bars {...answer.tally} />}
      {problem && <p class="caution">{problem}</p>}
      <p class="dim">
        The server rolls every die. This counts all that were rolled in the open at this table,
        undone ones too.
      </p>
    </Dialog>
  );
}

function Bars({ rolled, expected, chance }: Tally) {
  const share = (count: number) => `${(100 * count) / Math.max(...rolled, 1)}%`;
  return (
    <>
      <table class="tally">
        <thead>
          <tr>
            <th>Face</th>
            <td />
            <th>Rolled</th>
            <th>Expected</th>
          </tr>
        </thead>
        <tbody>
          {rolled.map((count, place) => (
            <tr key={place}>
              <th>
                <span class="unseen">{place + 1}</span>
                <Die face={place + 1} counts />
              </th>
              <td class="bar">
                <span style={{ width: share(count) }} />
                <i style={{ left: share(expected) }} />
              </td>
              <td>{count}</td>
              <td class="dim">{expected.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {chance === null
          ? "It is too early to tell anything from so few dice."
          : `Fair dice come out at least this uneven ${percent(chance)} of the time.`}
      </p>
    </>
  );
}
