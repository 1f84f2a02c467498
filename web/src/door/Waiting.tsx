import { useEffect, useState } from "preact/hooks";
import type { ApiError } from "../link/api";
import {
  addressOf,
  forget,
  type HeldKey,
  heldKeys,
  hold,
  isDeadLink,
  recheck,
} from "../link/keyring";
import { Doorstep } from "./NoEntry";

const ASK_AGAIN_MS = 1500;

/** This device has asked for a seat. Its key opens that seat as soon as someone says yes. */
export function Waiting({
  asking,
  onLetIn,
}: {
  asking: HeldKey;
  onLetIn: (seat: HeldKey) => void;
}) {
  const [error, setError] = useState<ApiError>();
  useEffect(() => {
    let timer: number;
    async function look() {
      try {
        const info = await recheck(asking);
        if (info.seat) return onLetIn(hold(asking.table, asking.key, info));
        setError(undefined);
      } catch (failure) {
        setError(failure as ApiError);
        if (isDeadLink(failure as ApiError)) return forget(asking);
      }
      timer = setTimeout(look, ASK_AGAIN_MS);
    }
    look();
    return () => clearTimeout(timer);
  }, []);

  const invite = heldKeys(asking.table).find(({ slot }) => slot === "invite");
  const back = invite && (
    <a class="button" href={addressOf(invite)}>
      Back to the invite
    </a>
  );
  if (error && isDeadLink(error)) {
    const why = "The request was turned away, or the invite link has changed since you asked.";
    return (
      <Doorstep heading="You were not let in">
        <p class="lead">{error.status === 401 ? why : error.message}</p>
        {back}
      </Doorstep>
    );
  }
  return (
    <Doorstep heading={`Waiting to be let in as ${asking.waiting?.seat_name}`}>
      <p class="lead">
        A GM can let you in, and so can you, on a device that still has this seat. Tell them this
        code, so that they know it is you:
      </p>
      <p class="code">{asking.waiting?.code}</p>
      <p class="dim" role="status">
        {error?.message ??
          "If nobody is there now, they can answer later. You can close this page, and open the invite again then."}
      </p>
      {back}
    </Doorstep>
  );
}
