/** A seat's devices, and those that ask to become one. */

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../controls/Button";
import { confirmFirst } from "../controls/Dialog";
import { toast } from "../controls/Toasts";
import { useRequest } from "../door/request";
import { held } from "../link/connection";
import { part } from "../link/view";
import type { Devices, DeviceView, RequestView } from "../protocol";
import { chime } from "../table/preferences";
import { changeKeys, useKeys } from "./links";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** How many requests to be let in wait for this seat's answer. */
export const requestsWaiting = signal(0);

export function DeviceList({ seat, reopen }: { seat: string; reopen: () => void }) {
  const devices = useKeys<Devices>("/devices")?.devices.filter((each) => each.seat === seat);
  function remove({ id, name, this: isThis }: DeviceView) {
    const loss = isThis
      ? "You are shown out here at once, and any link that you copied here stops working."
      : "It is shown out at once, and any link that was copied on it stops working.";
    confirmFirst(`Sign out ${name || "this link"}?`, loss, "Sign it out", async () => {
      if ((await changeKeys(`/devices/${id}`, { method: "DELETE" })) && !isThis) reopen();
    });
  }
  if (devices?.length === 0) return <p class="dim">No device can open this seat.</p>;
  return (
    <ul class="list devices" aria-label="Devices">
      {devices?.map((device) => (
        <li key={device.id}>
          <p>
            <bdi>{device.name || "A link"}</bdi> {device.this && <span class="pill">This one</span>}
            {device.added > 0 && <small>Since {WHEN.format(device.added)}</small>}
          </p>
          {!(device.this && devices.length === 1) && (
            <Button
              look="button quiet"
              label={`Sign out ${device.name || "this link"}`}
              onClick={() => remove(device)}
            >
              Sign out
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

export function SeatRequests() {
  const seats = part("seats");
  const requests = useKeys<Devices>("/devices")?.requests.filter(({ seat }) => seats[seat]) ?? [];
  const told = useRef(new Set<string>());
  // The stage may be behind another tab, a dialog or a pause.
  useEffect(() => {
    requestsWaiting.value = requests.length;
    const fresh = requests.find(({ id }) => !told.current.has(id));
    for (const { id } of requests) told.current.add(id);
    if (!fresh) return;
    toast(`Someone asks to be let in as ${seats[fresh.seat]?.name}.`);
    chime();
  });
  return (
    <>
      {requests.map((request) => (
        <SeatRequest key={request.id} request={request} name={seats[request.seat]?.name ?? ""} />
      ))}
    </>
  );
}

function SeatRequest({ request, name }: { request: RequestView; name: string }) {
  const path = `/requests/${request.id}`;
  const answering = useRequest((letIn: boolean) =>
    changeKeys(path, letIn ? undefined : { method: "DELETE" }),
  );
  const isMine = request.seat === held.seat;
  return (
    <section class="panel stack seat-request">
      <h2>{isMine ? "Is this you, on another device?" : `Is this ${name}?`}</h2>
      <p class="dim">
        <bdi>{request.device || "A device"}</bdi> · {WHEN.format(request.at)}
      </p>
      <p>
        {isMine
          ? "Let it in only if your other screen shows this code. It will read all that you can."
          : `Anyone with the invite can ask. Let them in only if ${name} tells you this code.`}
      </p>
      <div class="row">
        <p class="code">{request.code}</p>
        <Button look="button primary" busy={answering.busy} onClick={() => answering.run(true)}>
          Let them in
        </Button>
        <Button look="button quiet" busy={answering.busy} onClick={() => answering.run(false)}>
          Turn them away
        </Button>
      </div>
    </section>
  );
}
