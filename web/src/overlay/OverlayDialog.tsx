import { useState } from "preact/hooks";
import { Choices, toggled } from "../controls/Choices";
import { CopyButton } from "../controls/CopyButton";
import { Dialog } from "../controls/Dialog";
import { held } from "../link/connection";
import { useLinks } from "../seats/links";
import { PARTS } from "./parts";

const CHOICES = Object.entries(PARTS).map(([value, label]) => ({ value, label }));

export function OverlayDialog() {
  const [parts, setParts] = useState(Object.keys(PARTS));
  const links = useLinks();
  const path =
    links?.watch && `/overlay/${held.table}?parts=${parts}${new URL(links.watch.url).hash}`;
  return (
    <Dialog title="Stream overlay">
      {links && !links.watch && (
        <p class="note">The overlay uses the watch link, which is shut. Open one under Invite.</p>
      )}
      <div class="preview">
        {path && <iframe key={path} title="A preview of the overlay" src={path} />}
      </div>
      <Choices
        titled
        label="What it shows"
        choices={CHOICES}
        chosen={parts}
        onChoose={(part) => setParts(toggled(parts, part))}
      />
      <CopyButton look="button primary" text={path ? `${links.origin}${path}` : undefined}>
        Copy the overlay's link
      </CopyButton>
      <p class="dim">
        In OBS, add a Browser source with this link, at the size of your canvas. It shows what
        spectators see, and goes blank while the table is paused. Renewing the watch link changes
        it.
      </p>
    </Dialog>
  );
}
