import { Button, MoveButton } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { confirmFirst, Dialog, openDialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { askWhich } from "../controls/Question";
import { Rename } from "../controls/Rename";
import { useRequest } from "../door/request";
import { held, send } from "../link/connection";
import { hold } from "../link/keyring";
import { characters, inOrder, isAway, move, part } from "../link/view";
import type { Answer, Reissued, Seat } from "../protocol";
import { DeviceList } from "./Devices";
import { InviteDialog } from "./Invite";
import { CopyOwnLink, changeKeys, LocalOnly, ORIGIN, Qr, useLinks } from "./links";
import { namesake, readsAsGm } from "./names";

const INVITE_STAYS = "Unless you renew the invite link, they can use it to take another seat.";

function doubtAbout(seat: Seat, name: string) {
  const others = inOrder(part("seats")).filter(({ id }) => id !== seat.id);
  if (seat.role === "player" && readsAsGm(name)) return "This player would pass for the GM.";
  return namesake(name, others) && "Another seat has this name, so whispers could go astray.";
}

function SeatName({ seat, label }: { seat: Seat; label: string }) {
  const rename = (name: string) =>
    new Promise<Answer>((resolve) => {
      const go = () => resolve(send("seat.rename", { seat: seat.id, name }));
      const doubt = doubtAbout(seat, name);
      if (doubt) confirmFirst(`Use the name ${name}?`, doubt, "Use it anyway", go);
      else go();
    });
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
        <CopyOwnLink />
        <Fold summary="Show it as a QR code">
          <Qr link={links?.own} />
        </Fold>
      </section>
      <section class="stack ruled">
        <h3>Your devices</h3>
        <DeviceList seat={held.seat ?? ""} reopen={() => openDialog(<OwnSeatDialog />)} />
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
            <DeviceList seat={seat.id} reopen={() => openDialog(<SeatsDialog />)} />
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
  const isMine = seat.id === held.seat;
  const isInviteOpen = useLinks()?.invite !== null;
  const promote = () =>
    confirmFirst(
      `Make ${seat.name} a co-GM?`,
      "They will see every GM secret, past ones too, and can do all that you can.",
      "Make them a co-GM",
      () => recasting?.make({ role: "gm" }),
    );
  function demote() {
    const go = () => recasting?.make({ role: "player" });
    if (!isMine) return go();
    const loss = "You lose the GM's secrets and controls, and only another GM can give them back.";
    confirmFirst("Stop being a GM?", loss, "Make me a player", go);
  }
  async function removeAndRenew() {
    const renewed = (await removing?.make()) && (await changeKeys("/links/invite"));
    if (renewed) openDialog(<InviteDialog />);
  }
  function remove() {
    const loss =
      "Their devices are shown out at once, and their characters pass to a GM. No move before this can be undone.";
    const go = () => removing?.make();
    if (isMine || !isInviteOpen) {
      return confirmFirst(`Remove ${seat.name}?`, loss, "Remove the seat", go);
    }
    askWhich(`Remove ${seat.name}?`, `${loss}\n\n${INVITE_STAYS}`, {
      "Remove them, and renew the invite": removeAndRenew,
      "Remove the seat only": go,
    });
  }
  const reissue = () =>
    confirmFirst(
      `Make a new link for ${seat.name}?`,
      "Every device of this seat is shown out at once, and its old links stop working.",
      "Make a new link",
      () => showNewLink(seat, "key"),
    );
  const adding = useRequest(() => showNewLink(seat, "devices"));
  return (
    <div class="row">
      {!isMine && (
        <Button busy={adding.busy} onClick={adding.run}>
          Link for another device
        </Button>
      )}
      <Button onClick={reissue}>New link for all devices</Button>
      {seat.role === "gm" ? (
        <MoveButton move={recasting} onClick={demote}>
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

/** A new `key` takes the place of all the seat's others. One more of its `devices` does not. */
async function showNewLink(seat: Seat, route: "key" | "devices") {
  const made = await changeKeys<Reissued>(`/seats/${seat.id}/${route}${ORIGIN}`);
  if (!made) return;
  if (seat.id === held.seat) {
    hold(held.table, made.key, { ...held, device: undefined });
    location.hash = made.key;
    return;
  }
  openDialog(
    <Dialog title={`${seat.name}'s new link`}>
      <p class="dim">
        Send it to them alone. It cannot be shown again, and it does not open their earlier whispers
        with others.
      </p>
      <CopyButton look="button primary" text={made.link.url}>
        Copy their link
      </CopyButton>
      <Fold summary="Show it as a QR code">
        <Qr link={made.link} />
      </Fold>
    </Dialog>,
  );
}
