import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { OpenDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { type ApiError, api } from "../link/api";
import { type HeldKey, isDeadLink } from "../link/keyring";
import { inTab } from "../link/storage";
import type { Roster, RosterSeat } from "../protocol";
import { HeldKeys } from "./HeldKeys";
import { askForSeat, takeSeat, unansweredAt } from "./joining";
import { checkNames, type Newcomer } from "./namesakes";
import { useRequest } from "./request";

function useTyped(key: string) {
  const [value, setValue] = useState(inTab.get<string>(key) ?? "");
  function set(text: string) {
    inTab.set(key, text);
    setValue(text);
  }
  return { value, set };
}

interface JoinProps {
  invite: HeldKey;
  onKey: (held: HeldKey) => void;
  onDead: (error: ApiError) => void;
}

export function Join({ invite, onKey, onDead }: JoinProps) {
  const name = useTyped("join:name");
  const character = useTyped("join:character");
  const [seats, setSeats] = useState<RosterSeat[]>();
  const unanswered = unansweredAt(invite.table)?.body;

  /** Without the list there is nobody to ask about, and a seat can still be taken. */
  async function readSeats() {
    const roster = await api<Roster>(`/tables/${invite.table}/seats`, { key: invite.key }).catch(
      (error: ApiError) => void (isDeadLink(error) && onDead(error)),
    );
    const latest = roster?.seats ?? seats ?? [];
    setSeats(latest);
    return latest;
  }
  const asking = useRequest(async (seat: RosterSeat) => onKey(await askForSeat(invite, seat)));
  const sitting = useRequest(async (newcomer: Newcomer) => {
    const held = await takeSeat(invite, newcomer);
    character.set("");
    onKey(held);
  });
  const checking = useRequest(async () => {
    const newcomer = { name: name.value.trim(), character: character.value.trim() || null };
    checkNames(newcomer, await readSeats(), { comeBack: asking.run, sitDown: sitting.run });
  });
  useEffect(() => void (unanswered ? sitting.run(unanswered) : readSeats()), []);
  // The invite may have been renewed, or the seat removed, since the list was read.
  useEffect(() => void (asking.problem && readSeats()), [asking.busy]);
  // An unanswered try that is now refused leads back to the form.
  useEffect(() => void (sitting.problem && !seats && !unanswered && readSeats()), [sitting.busy]);

  const busy = checking.busy || sitting.busy || asking.busy;
  const isResuming = unanswered && (!seats || !sitting.busy);
  return (
    <main class="doorstep">
      <p class="eyebrow">You are invited to</p>
      <h1 dir="auto">{invite.table_name}</h1>
      <HeldKeys heading="Go back to your seat" table={invite.table} />
      {isResuming && (
        <Form look="panel stack" onSubmit={() => sitting.run(unanswered)}>
          <p>Taking a seat as {unanswered.name}…</p>
          {sitting.problem}
          <Button submit look="button primary" busy={busy}>
            Try again
          </Button>
        </Form>
      )}
      {seats && !isResuming && (
        <>
          <Returning seats={seats} busy={busy} onPick={asking.run} />
          {asking.problem}
          <Form look="panel stack" onSubmit={checking.run}>
            <h2>New here?</h2>
            <Field label="Your name" draft={name} required autofocus={seats.length === 1} />
            <Field label="Your character's name" placeholder="It can wait" draft={character} />
            <Button submit look="button primary" busy={busy}>
              Take a seat
            </Button>
            {sitting.problem}
          </Form>
        </>
      )}
      <OpenDialog />
    </main>
  );
}

function Returning(props: { seats: RosterSeat[]; busy: boolean; onPick(seat: RosterSeat): void }) {
  const about = ({ role, characters }: RosterSeat) =>
    role === "gm" ? "Runs the game" : characters.join(", ");
  return (
    <section class="stack returning">
      <h2>Is one of these you?</h2>
      <ul>
        {props.seats.map((seat) => (
          <li key={seat.id}>
            <Button busy={props.busy} onClick={() => props.onPick(seat)}>
              <bdi>{seat.name}</bdi> <small dir="auto">{about(seat)}</small>
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
