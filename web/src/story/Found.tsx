import { Button } from "../controls/Button";
import { type Query, useHistory } from "../link/history";
import type { LineView } from "../protocol";
import { replayedAt } from "../replay/moment";
import { dateOf } from "./Line";
import { Told } from "./Told";

interface FoundProps {
  query: Query;
  /** The lines are fetched again when this changes. */
  news?: unknown;
  nothing: string;
  /** What to say above each line. By default, when it was told. */
  caption?: (line: LineView) => string;
}

/** Lines picked out of the whole story, newest first. */
export function Found({ query, news, nothing, caption = dateOf }: FoundProps) {
  // In a replay they stop at its moment. Only a search for words goes on, as a way to jump ahead.
  const until = query.words ? 0 : (replayedAt.value ?? 0);
  const { found, problem, readOn } = useHistory({ ...query, until }, news);
  return (
    <div class="found" aria-busy={(!found && !problem) || undefined}>
      {found?.lines.map((line) => (
        <div key={line.id}>
          <small>{caption(line)}</small>
          <Told line={line} />
        </div>
      ))}
      {found?.lines.length === 0 && <p class="dim">{nothing}</p>}
      {problem && <p class="caution">{problem}</p>}
      {found?.more && (
        <Button look="link" onClick={readOn}>
          Show earlier ones
        </Button>
      )}
    </div>
  );
}
