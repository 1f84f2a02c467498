import { isolated } from "../controls/direction";
import { stalled } from "../link/carrier";
import { holdUp, online, outbox } from "../link/connection";
import type { Letter } from "../link/outbox";

// The arguments that hold a move's own words, the most telling first.
const WORDS = ["text", "setup", "name", "title", "topic"];
const MOST_QUOTED = 60;

/** What is keeping moves from the table, if anything is. */
export function lineProblem() {
  if (!online.value) return holdUp.value ?? "The connection dropped. Reconnecting…";
  return outbox.delay.value ?? (stalled.value ? "The server is slow to answer." : undefined);
}

function described({ command, labels = [] }: Letter) {
  const words = [...String(WORDS.map((name) => command.args[name]).find(Boolean) ?? "")];
  const quoted = words.slice(0, MOST_QUOTED).join("") + (words.length > MOST_QUOTED ? "…" : "");
  const parts = quoted ? [...labels, `“${quoted}”`] : labels;
  return parts.join(" · ") || "A change";
}

/** The state of the connection, and each move that is waiting on it. */
export function ConnectionState() {
  const [problem, waiting] = [lineProblem(), outbox.overdue.value];
  const kept =
    waiting.length === 1
      ? "Your move is kept, and will be sent."
      : `Your ${waiting.length} moves are kept, and will be sent.`;
  return (
    <div class="connection" role="status" data-problem={Boolean(problem)}>
      {problem && (
        <p>
          {problem} {waiting.length > 0 && kept}
        </p>
      )}
      {waiting.length > 0 && (
        // A long list scrolls, and a keyboard has to be able to scroll it.
        <ul aria-label="Waiting to be sent" tabIndex={problem ? 0 : undefined}>
          {waiting.map((letter) => (
            <li key={letter.command.id}>{isolated(described(letter))}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
