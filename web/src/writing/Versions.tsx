import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { useAnswer } from "../link/useAnswer";
import type { Versions as Page } from "../protocol";
import { dateOf } from "../story/Line";
import type { Edit } from "./Edit";

interface VersionsProps {
  edit: Edit;
  /** The time of the last version that is shown above these. */
  before?: number;
  onRestore: (text: string) => void;
}

/** What a text said before each edit, newest first. */
export function Versions({ edit, before = 0, onRestore }: VersionsProps) {
  const query = new URLSearchParams({ path: edit.of.path.join("/"), before: String(before) });
  const { answer, problem } = useAnswer<Page>(`/versions?${query}`, edit.stored.value);
  const [readingOn, setReadingOn] = useState(false);
  if (!answer) return <p class={problem ? "caution" : "dim"}>{problem ?? "Looking back…"}</p>;
  const last = answer.versions.at(-1);
  return (
    <>
      {!last && <p class="dim">There is no earlier version.</p>}
      {answer.versions.map(({ text, at, editor }) => (
        <div key={at} class="version">
          <small>
            {editor ? (
              <>
                Before <bdi>{editor}</bdi> edited it on {dateOf({ at })}
              </>
            ) : (
              `Before it was edited on ${dateOf({ at })}`
            )}
          </small>
          <textarea readOnly dir="auto" aria-label="The earlier text" value={text} />
          <div class="row">
            <Button onClick={() => onRestore(text)}>Restore it</Button>
            <CopyButton look="button quiet" text={text}>
              Copy it
            </CopyButton>
          </div>
        </div>
      ))}
      {answer.more && readingOn && <Versions edit={edit} before={last?.at} onRestore={onRestore} />}
      {answer.more && !readingOn && (
        <Button look="link" onClick={() => setReadingOn(true)}>
          Show earlier ones
        </Button>
      )}
    </>
  );
}
