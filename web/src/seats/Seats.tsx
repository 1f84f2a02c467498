import { Button, MoveButton } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { confirmFirst, Dialog, openDialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { Rename } from "../controls/Rename";
import { held, send } from "../link/connection";
import { characters, inOrder, isAway, move, part } from "../link/view";
import type { Reissued, Seat } from "../protocol";
import { CopyOwnLink, changeKeys, LocalOnly, ORIGIN, Qr, useLinks } from "./links";

function SeatName({ seat, label }: { seat: Seat; label: string }) {
  const rename = (name: string) => send("seat.rename", { seat: seat.id, name });
  return <Rename id={seat.id} label={label} name={seat.name} rename={rename} />;
}

export function OwnSeatDialog() {
  const links = useLinks();
  const seat = part("seats")[part("you").seat ?? ""];
  return (
    <Dialog title="Your seat">
      {seat && <SeatName seat={seat} label="Your name" />}
      <section class="stack ruled">
        <h3>On another device</h3>
        <p class="dim">
          Your link opens this seat anywhere. Keep it private: whoever has it is you.
        </p>
        <LocalOnly links={links} />
        <CopyOwnLink links={links} />
        <Fold summary="Show it as a QR code">
          <Qr link={links?.own} />
        </Fold>
      </section>
    </Dialog>
  );
}

export function SeatsDialog() {
  return (
    <Dialog title="Seats">
      <div>
        {inOrder(part("seats")).map((seat) => (
          <Fold key={seat.id} look="entry" summary={<Summary seat={seat} />}>
            <SeatName seat={seat} label="Name" />
            <Changes seat={seat} />
          </Fold>
        ))}
      </div>
      <p class="dim">To hand a character to another seat, open their sheet.</p>
    </Dialog>
  );
}

function Summary({ seat }: { seat: Seat }) {
  const plays = characters.value.filter((each) => each.seat === seat.id).map(({ name }) => name);
  const about = [seat.role === "gm" ? "GM" : "Player", ...plays, isAway(seat.id) && "away"];
  return (
    <>
      <bdi>{seat.name}</bdi> <small>{about.filter(Boolean).join(" · ")}</small>
    </>
  );
}

function Changes({ seat }: { seat: Seat }) {
  const [recasting, removing] = [move("seat.role", seat.id), move("seat.remove", seat.id)];
  const promote = () =>
    confirmFirst(
      `Make ${seat.name} a co-GM?`,
      "They will see every GM secret, past ones too, and can do all that you can.",
      "Make them a co-GM",
      () => recasting?.make({ role: "gm" }),
    );
  const remove = () =>
    confirmFirst(
      `Remove ${seat.name}?`,
      "Their link stops working at once, and their characters pass to a GM. No move before this can be undone.",
      "Remove the seat",
      () => removing?.make(),
    );
  const reissue = () =>
    confirmFirst(
      `Make a new link for ${seat.name}?`,
      "The old one stops working at once, on every device.",
      "Make a new link",
      () => showNewLink(seat),
    );
  return (
    <div class="row">
      <Button onClick={reissue}>New link</Button>
      {seat.role === "gm" ? (
        <MoveButton move={recasting} args={{ role: "player" }}>
          Make a player
        </MoveButton>
      ) : (
        <MoveButton move={recasting} onClick={promote}>
          Make a co-GM
        </MoveButton>
      )}
      <MoveButton move={removing} look="button quiet" onClick={remove}>
        Remove
      </MoveButton>
    </div>
  );
}

async function showNewLink(seat: Seat) {
  const made = await changeKeys<Reissued>(`/seats/${seat.id}/key${ORIGIN}`);
  if (!made) return;
  if (seat.id === held.seat) {
    location.hash = made.key;
    return;
  }
  openDialog(
    <Dialog title={`${seat.name}'s new link`}>
      <p class="dim">Send it to them alone. It cannot be shown again.</p>
      <CopyButton look="button primary" text={made.link.url}>
        Copy their link
      </CopyButton>
      <Fold summary="Show it as a QR code">
        <Qr link={made.link} />
      </Fold>
    </Dialog>,
  );
}
