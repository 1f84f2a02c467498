import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { confirmFirst } from "../controls/Dialog";
import {
  addressOf,
  allKeys,
  forget,
  type HeldKey,
  heldKeys,
  isPlace,
  recheck,
  roleOf,
} from "../link/keyring";

/** The seats that this browser can open, at one table or at all of them. */
export function HeldKeys({ heading, table }: { heading: string; table?: string }) {
  const belongs = (held: HeldKey) => isPlace(held) && (table || !held.sample);
  const list = () => heldKeys(table).filter(belongs);
  const [keys, setKeys] = useState(list);
  async function recheckAll() {
    // One at a time, since each has the server open a table.
    for (const held of allKeys(table).filter(belongs)) {
      await recheck(held).catch(() => undefined);
      setKeys(list);
    }
  }
  useEffect(() => void recheckAll(), []);
  function askToForget(held: HeldKey) {
    const detail = "The table stays as it is, but you will need a link to get back in.";
    confirmFirst(`Forget ${held.table_name}?`, detail, "Forget it on this browser", () => {
      forget(held);
      setKeys(list);
    });
  }
  if (keys.length === 0) return null;
  return (
    <section class="held-keys">
      <h2 class="eyebrow">{heading}</h2>
      <ul>
        {keys.map((held) => (
          <li key={addressOf(held)}>
            <a href={addressOf(held)}>
              <b dir="auto">{held.table_name}</b>
              <span class="dim">{roleOf(held)}</span>
            </a>
            <Button look="button quiet" onClick={() => askToForget(held)}>
              Forget
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
