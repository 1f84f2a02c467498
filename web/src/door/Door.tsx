import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type ApiError, api } from "../link/api";
import { connect, holdUp, latestView, shutOut } from "../link/connection";
import { addressOf, type HeldKey, heldKeys, hold } from "../link/keyring";
import type { KeyInfo } from "../protocol";
import { HeldKeys } from "./HeldKeys";
import { Inside } from "./Inside";
import { Join } from "./Join";

const RETRY_MS = 2000;
const arrived = computed(() => latestView.value !== undefined);

/** The key that this tab was opened with: from the link, or one that the browser already holds. */
async function findKey(table: string): Promise<HeldKey | undefined> {
  const linked = globalThis.headStart;
  if (linked) {
    const { key, info = api<KeyInfo>(`/tables/${table}/key`, { key }) } = linked;
    // If it fails, the next knock asks again.
    linked.info = undefined;
    return hold(table, key, await info);
  }
  const slot = new URLSearchParams(location.search).get("seat");
  const held = heldKeys(table).filter((each) =>
    slot ? each.slot === slot : each.role !== "invite",
  );
  return held.length === 1 && held[0] ? hold(table, held[0].key, held[0]) : undefined;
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
  }
  async function knock() {
    try {
      const found = await findKey(table);
      setError(undefined);
      if (found) enter(found);
      else setHeld("none");
    } catch (failure) {
      setError(failure as ApiError);
      if (isPassing(failure as ApiError)) setTimeout(knock, RETRY_MS);
    }
  }
  useEffect(() => void knock(), []);

  const refusal = shutOut.value ?? (error && !isPassing(error) ? error.message : undefined);
  if (refusal) return <Shut heading="This link does not work" text={refusal} />;
  if (held === "none") {
    return heldKeys(table).some((each) => each.role !== "invite") ? (
      <Shut
        heading="Pick a seat"
        text="This browser can open this table in these ways."
        at={table}
      />
    ) : (
      <Shut
        heading="You need a link"
        text="This address has no key in it. Ask the GM for the link from their Invite button."
      />
    );
  }
  if (held?.role === "invite") return <Join invite={held} onSeated={enter} />;
  if (arrived.value) return <Inside />;
  return (
    <main class="doorstep">
      <p class="dim" role="status">
        {error?.message ?? holdUp.value ?? "Opening the table…"}
      </p>
    </main>
  );
}

function isPassing(error: ApiError) {
  return error.status === 0 || error.status === 429 || error.status >= 500;
}

function Shut({ heading, text, at }: { heading: string; text: string; at?: string }) {
  return (
    <main class="doorstep">
      <h1>{heading}</h1>
      <p class="lead">{text}</p>
      {at && <HeldKeys heading="Your seats" table={at} />}
      <a class="button" href="/">
        Go to your tables
      </a>
    </main>
  );
}
