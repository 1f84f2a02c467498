import { signal } from "@preact/signals";
import { Button } from "../controls/Button";
import { held } from "../link/connection";
import { inSample } from "../link/keyring";
import { inTab } from "../link/storage";
import { CopyOwnLink, hasSavedOwnLink } from "./links";

const putOff = signal(false);

/** It comes back on each visit, until the link has been copied. */
export function KeepLink() {
  const later = `later:${held.table}:${held.slot}`;
  if (inSample || hasSavedOwnLink() || putOff.value || inTab.get(later)) return null;
  function putItOff() {
    inTab.set(later, true);
    putOff.value = true;
  }
  return (
    <section class="hint">
      <h2>Keep your link</h2>
      <p class="dim">
        Browsers forget, and an iPhone does after a week. Paste it somewhere private: it is your way
        back to this seat.
      </p>
      <div class="row">
        <CopyOwnLink />
        <Button look="button quiet" onClick={putItOff}>
          Later
        </Button>
      </div>
    </section>
  );
}
