import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { ApiError } from "../link/api";
import { connect, holdUp, latestView, shutOut } from "../link/connection";
import {
  addressOf,
  allKeys,
  type HeldKey,
  heldKeys,
  hold,
  isPlace,
  recheck,
  stored,
} from "../link/keyring";
import { keyFromLink, nameDevice } from "./device";
import { Inside } from "./Inside";
import { Join } from "./Join";
import { DeadLink, NoKey } from "./NoEntry";
import { Waiting } from "./Waiting";

const RETRY_MS = 2000;
const arrived = computed(() => latestView.value !== undefined);

/** The key that this tab was opened with: from the link, or one that the browser already holds. */
async function findKey(table: string): Promise<HeldKey | undefined> {
  const linked = globalThis.headStart;
  if (linked) {
    const { key, info } = linked;
    // If it fails, the next try asks again.
    linked.info = undefined;
    const held = await keyFromLink(table, key, await recheck({ table, key }, info));
    if (held.key !== key) linked.line.socket.close();
    return held;
  }
  const slot = new URLSearchParams(location.search).get("seat");
  const [held, another] = slot
    ? allKeys(table).filter((each) => each.slot === slot)
    : heldKeys(table).filter(isPlace);
  if (!held || another) return undefined;
  return hold(table, held.key, held.deadSince ? await recheck(held) : held);
}

/** Everything between opening a table's address and sitting at it. */
export function Door({ table }: { table: string }) {
  const [held, setHeld] = useState<HeldKey | "none">();
  const [error, setError] = useState<ApiError>();

  function enter(key: HeldKey) {
    // The key leaves the address bar, because GMs share their screens.
    history.replaceState(null, "", addressOf(key));
    if (key.role !== "invite") connect(key);
    setHeld(key);
    nameDevice(key);
  }
  async function open() {
    try {
      const found = await findKey(table);
      setError(undefined);
      if (found) enter(found);
      else setHeld("none");
    } catch (failure) {
      setError(failure as ApiError);
      if (isPassing(failure as ApiError)) setTimeout(open, RETRY_MS);
    }
  }
  useEffect(() => void open(), []);
  // The socket's refusal does not say whether it is the key or the table that has gone.
  useEffect(() => {
    if (shutOut.value && typeof held === "object") recheck(held).catch(setError);
  }, [shutOut.value]);

  if (error && !isPassing(error)) {
    const key = typeof held === "object" ? held.key : globalThis.headStart?.key;
    const role = (key ? stored({ table, key }) : allKeys(table)[0])?.role;
    return <DeadLink table={table} error={error} role={role} />;
  }
  if (held === "none") return <NoKey table={table} />;
  if (held?.waiting) return <Waiting asking={held} onLetIn={enter} />;
  if (held?.role === "invite") return <Join invite={held} onKey={enter} onDead={setError} />;
  if (arrived.value && !shutOut.value) return <Inside />;
  return (
    <main class="doorstep">
      <h1 class="unseen">Ninth Box</h1>
      <p class="dim" role="status">
        {shutOut.value ?? error?.message ?? holdUp.value ?? "Opening the table…"}
      </p>
    </main>
  );
}

function isPassing(error: ApiError) {
  return error.status === 0 || error.status === 429 || error.status >= 500;
}
