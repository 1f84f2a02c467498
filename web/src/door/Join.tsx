import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { api } from "../link/api";
import { send } from "../link/connection";
import { forget, type HeldKey, hold } from "../link/keyring";
import { inTab } from "../link/storage";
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

export function Join({ invite, onSeated }: { invite: HeldKey; onSeated: (seat: HeldKey) => void }) {
  const name = useTyped("join:name");
  const character = useTyped("join:character");
  const joining = useRequest(async () => {
    const body = { name: name.value.trim() };
    const made = await api<SeatMade>(`/tables/${invite.table}/seats`, { key: invite.key, body });
    const info = { ...invite, role: "player", seat: made.seat, seat_name: body.name };
    forget(invite);
    onSeated(hold(invite.table, made.key, info));
    if (character.value.trim()) send("character.create", { name: character.value.trim() });
    character.set("");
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
    </main>
  );
}
