/** The pages for someone who cannot get in, each with the way back that is open to them. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { OpenDialog } from "../controls/Dialog";
import type { ApiError } from "../link/api";
import { heldKeys, isDeadLink, isPlace } from "../link/keyring";
import { HeldKeys } from "./HeldKeys";

const DEAD = "This link does not work";

export function Doorstep({ heading, children }: { heading: string; children: ComponentChildren }) {
  return (
    <main class="doorstep">
      <h1 dir="auto">{heading}</h1>
      {children}
      <a class="button" href="/" target="_top">
        Go to your tables
      </a>
      <OpenDialog />
    </main>
  );
}

/** `role` is what the key used to open, if this browser knows. */
export function DeadLink(props: { table: string; error: ApiError; role: string | undefined }) {
  const { table, error, role } = props;
  if (!isDeadLink(error)) {
    return (
      <Doorstep heading="The table cannot be opened just now">
        <p class="lead">{error.message}</p>
        <p>Keep your link: you will need it once this is put right.</p>
        <Button look="button primary" onClick={() => location.reload()}>
          Try again
        </Button>
      </Doorstep>
    );
  }
  if (error.status === 404) {
    return (
      <Doorstep heading={DEAD}>
        <p class="lead">{error.message}</p>
      </Doorstep>
    );
  }
  return <RefusedKey table={table} role={role} />;
}

function RefusedKey({ table, role }: { table: string; role: string | undefined }) {
  const hasSeat = () => heldKeys(table).some((held) => held.seat || held.waiting);
  const [isSeated, setSeated] = useState(hasSeat);
  // Another window may be about to store the key that has replaced this one.
  useEffect(() => {
    const look = () => setSeated(hasSeat);
    look();
    addEventListener("storage", look);
    return () => removeEventListener("storage", look);
  }, []);
  const heading = isSeated ? "Go back to your seat" : "Your other links";
  return (
    <Doorstep heading={DEAD}>
      <p class="lead">
        {isSeated
          ? "You do not need it: this browser has its own key to the table."
          : "It has been replaced or shut, or part of it is missing."}
      </p>
      <HeldKeys key={heading} heading={heading} table={table} />
      {!isSeated && <WaysBack table={table} role={role} />}
    </Doorstep>
  );
}

export function NoKey({ table }: { table: string }) {
  if (heldKeys(table).some(isPlace)) {
    return (
      <Doorstep heading="Pick a seat">
        <p class="lead">This browser can open this table in these ways.</p>
        <HeldKeys heading="Your seats" table={table} />
      </Doorstep>
    );
  }
  return (
    <Doorstep heading="You need a link">
      <p class="lead">This address has no key in it, and this browser holds none for the table.</p>
      <WaysBack table={table} />
    </Doorstep>
  );
}

function WaysBack({ table, role }: { table: string; role?: string }) {
  if (role === "spectator" || role === "invite") return <p>Ask the GM for a new one.</p>;
  return (
    <>
      {role !== "gm" && (
        <section class="panel stack">
          <h2>If you play here</h2>
          <p>
            Open the table's invite link, and say which seat is yours. Has that link gone too? Ask
            the GM for a new one.
          </p>
        </section>
      )}
      {role !== "player" && (
        <section class="panel stack">
          <h2>If you are the GM</h2>
          <p>
            Open the link that you saved. Or open the invite link that you sent your players and
            pick your seat: your other device, or a co-GM, can let you in.
          </p>
          <p>Failing those, whoever runs this server can make you a new link:</p>
          <code class="command">ninthbox tables reissue {table}</code>
        </section>
      )}
    </>
  );
}
