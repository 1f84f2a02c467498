import { useState } from "preact/hooks";
import { CopyButton } from "../controls/CopyButton";
import { Dialog } from "../controls/Dialog";
import { held } from "../link/connection";
import { useAnswer } from "../link/useAnswer";
import { part } from "../link/view";
import type { Sessions } from "../protocol";
import { SessionChoices } from "../sessions/SessionChoices";

const DISCORD_LIMIT = 2000;

/** Pieces that each fit in one message, cut between lines wherever a line fits. */
function messages(markdown: string) {
  const pieces = new RegExp(
    `.{1,${DISCORD_LIMIT - 1}}(?:\\n|$)|.{1,${DISCORD_LIMIT - 2}}[^\\\\]`,
    "gsu",
  );
  return markdown.match(pieces) ?? [];
}

export function RecapDialog() {
  const [session, setSession] = useState(part("session"));
  const sessions = useAnswer<Sessions>("/sessions").answer?.sessions ?? [];
  const { answer, problem } = useAnswer<string>(`/recap.md?session=${session}`, undefined, {
    text: true,
  });
  const parts = messages(answer ?? "");
  return (
    <Dialog title="Recap">
      {sessions.length > 1 && (
        <SessionChoices
          sessions={sessions}
          chosen={session}
          onChoose={({ number }) => setSession(number)}
        />
      )}
      <p class="dim">It holds only what everyone saw: no secret rolls, whispers or chat.</p>
      <a
        class="button primary"
        target="_blank"
        rel="noopener"
        href={`/recap/${held.table}?seat=${held.slot}&session=${session}`}
      >
        Open the page to print
      </a>
      <section class="stack ruled">
        <h3>For Discord</h3>
        {problem ? (
          <p class="caution">{problem}</p>
        ) : (
          <textarea readOnly aria-label="The recap in Markdown" value={answer} />
        )}
        <div class="row">
          <CopyButton text={answer}>Copy the Markdown</CopyButton>
          {parts.length > 1 &&
            parts.map((text, place) => (
              <CopyButton key={place} look="button quiet" text={text}>
                {`Copy message ${place + 1} of ${parts.length}`}
              </CopyButton>
            ))}
        </div>
      </section>
    </Dialog>
  );
}
