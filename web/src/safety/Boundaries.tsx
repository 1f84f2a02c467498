import { Dialog } from "../controls/Dialog";
import { QuickAdd } from "../controls/QuickAdd";
import { RemoveButton } from "../controls/RemoveButton";
import { send } from "../link/connection";
import { isGm, part } from "../link/view";
import type { Boundary } from "../protocol";

export function BoundariesDialog() {
  return (
    <Dialog title="Lines and veils">
      <Boundaries />
    </Dialog>
  );
}

export function Boundaries() {
  return (
    <>
      <p class="dim">Nobody can tell who added one, not even the GM. Spectators never see them.</p>
      <List kind="line" heading="Lines: never in the game" />
      <List kind="veil" heading="Veils: only off screen" />
    </>
  );
}

function List({ kind, heading }: { kind: Boundary["kind"]; heading: string }) {
  // By the alphabet, since the order of adding could say who did.
  const listed = Object.values(part("boundaries") ?? {})
    .filter((each) => each.kind === kind)
    .sort((a, b) => a.text.localeCompare(b.text));
  return (
    <section class="stack boundaries">
      <h3 class="eyebrow">{heading}</h3>
      <ul class="list">
        {listed.map(({ id, text }) => (
          <li key={id}>
            <span dir="auto">{text}</span>
            {isGm.value && (
              <RemoveButton name={text} onRemove={() => send("boundary.remove", { boundary: id })}>
                ✕
              </RemoveButton>
            )}
          </li>
        ))}
      </ul>
      <QuickAdd
        id={kind}
        label={`A new ${kind}`}
        add={(text) => send("boundary.add", { kind, text })}
      />
    </section>
  );
}
