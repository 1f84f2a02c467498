import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { toast } from "../controls/Toasts";
import { api } from "../link/api";
import { send } from "../link/connection";
import { forget, type HeldKey, hold } from "../link/keyring";
import { inTab } from "../link/storage";
import { spareCharacters } from "../link/view";
import type { SeatMade } from "../protocol";
import { HeldKeys } from "./HeldKeys";
import { useRequest } from "./request";

function useTyped(key: string) {
  const [value, setValue] = useState(inTab.get<string>(key) ?? "");
  function set(text: string) {
    inTab.set(key, text);
    setValue(text);
  }
  return { value, set };
}

/** Make the character who was named at the door, unless the GM already has their sheet. */
export function bringCharacter(seat: string | null) {
  const name = inTab.get<string>(`arriving:${seat}`);
  if (!name) return;
  inTab.set(`arriving:${seat}`, undefined);
  const spare = spareCharacters().find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (spare) toast(`${spare.name} is already here. Ask the GM to hand you their sheet.`);
  else send("character.create", { name });
}

export function Join({ invite, onSeated }: { invite: HeldKey; onSeated: (seat: HeldKey) => void }) {
  const name = useTyped("join:name");
  const character = useTyped("join:character");
  const joining = useRequest(async () => {
    const body = { name: name.value.trim() };
    const made = await api<SeatMade>(`/tables/${invite.table}/seats`, { key: invite.key, body });
    const info = { ...invite, role: "player", seat: made.seat, seat_name: body.name };
    forget(invite);
    inTab.set(`arriving:${made.seat}`, character.value.trim() || undefined);
    character.set("");
    onSeated(hold(invite.table, made.key, info));
  });
  return (
    <main class="doorstep">
      <p class="eyebrow">You are invited to</p>
      <h1 dir="auto">{invite.table_name}</h1>
      <HeldKeys heading="Go back to your seat" table={invite.table} />
      <Form look="panel stack" onSubmit={joining.run}>
        <Field label="Your name" draft={name} required autofocus />
        <Field label="Your character's name" placeholder="It can wait" draft={character} />
        <Button submit look="button primary" busy={joining.busy}>
          Take a seat
        </Button>
        {joining.problem}
      </Form>
      <p class="dim">
        Sat here before, on another device? This would make a second seat. Ask the GM for a new link
        to your own.
      </p>
    </main>
  );
}
