/** The two moves that an invite can make. Each ends with a key that this browser holds. */

import { type ApiError, api, newSecret } from "../link/api";
import { forget, type HeldKey, hold, liveKey, recheck } from "../link/keyring";
import { inBrowser } from "../link/storage";
import type { NewSeat, RosterSeat, SeatMade } from "../protocol";
import { deviceName } from "./device";
import type { Newcomer } from "./namesakes";

interface Attempt {
  key: string;
  body: NewSeat;
  secret: string;
}

/** A try at taking a seat that got no answer. The seat may exist, so only this try is repeated. */
export function unansweredAt(table: string) {
  return inBrowser.get<Attempt>(`joining:${table}`);
}

export async function takeSeat(invite: HeldKey, newcomer: Newcomer) {
  const { table } = invite;
  const attempt = unansweredAt(table) ?? {
    key: invite.key,
    body: { ...newcomer, device: deviceName() },
    secret: newSecret(),
  };
  inBrowser.set(`joining:${table}`, attempt);
  try {
    const { seat, key } = await api<SeatMade>(`/tables/${table}/seats`, attempt);
    const { name, device } = attempt.body;
    const held = hold(table, key, { ...invite, role: "player", seat, seat_name: name, device });
    forget(invite);
    inBrowser.set(`joining:${table}`, undefined);
    return held;
  } catch (error) {
    if (!(error as ApiError).unanswered) inBrowser.set(`joining:${table}`, undefined);
    throw error;
  }
}

export async function askForSeat(invite: HeldKey, seat: RosterSeat) {
  const { table } = invite;
  const known = await liveKey(table, (held) => (held.seat ?? held.askedFor) === seat.id);
  if (known) return hold(table, known.key, known.info);
  const asking = { key: invite.key, body: { name: deviceName() } };
  const { key } = await api<{ key: string }>(`/tables/${table}/seats/${seat.id}/requests`, asking);
  return hold(table, key, await recheck({ table, key }), { askedFor: seat.id });
}
