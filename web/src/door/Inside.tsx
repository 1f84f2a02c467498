import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Announcer } from "../controls/Announcer";
import { closeDialog, OpenDialog } from "../controls/Dialog";
import { onDemand } from "../controls/onDemand";
import { Toasts } from "../controls/Toasts";
import { held, latestView } from "../link/connection";
import { amend } from "../link/keyring";
import { past } from "../link/view";
import type { View } from "../protocol";
import { backToLive, replaying } from "../replay/moment";
import { Pause } from "../safety/Pause";
import { Table } from "../table/Table";
import { Watch } from "../watch/Watch";

const SAMPLE_SEATS = 2;

const replay = onDemand(() => import("../replay/Replay"));

const live = computed(() => latestView.value as View);
const role = computed(() => live.value.you.role);
const paused = computed(() => live.value.pause !== null);
const tableName = computed(() => live.value.name);
const seatName = computed(() => live.value.seats[held.seat ?? ""]?.name ?? null);
const isTakenUp = computed(() => {
  const { seats, session, name } = live.value;
  return Object.keys(seats).length > SAMPLE_SEATS || session > 1 || name !== held.table_name;
});

/** What a key opens: the table, the watch page, or a replay. */
export function Inside() {
  // The landing page lists this table by what it and the seat are called now.
  useEffect(() => {
    const names = { table_name: tableName.value, seat_name: seatName.value };
    amend(held, { ...names, role: role.value });
  }, [tableName.value, seatName.value, role.value]);
  // A sample that a group has made its own is listed like any other table.
  useEffect(() => {
    if (role.value === "gm" && isTakenUp.value) amend(held, { sample: false });
  }, [isTakenUp.value]);
  // What a dialog shows may be a secret from the seat's new role.
  useEffect(() => closeDialog, [role.value]);
  // A pause stops every screen, and a seat that changes role may no longer see what it replays.
  useEffect(() => () => void (past.value && backToLive()), [paused.value, role.value]);

  const Replay = replaying.value && !paused.value && replay()?.Replay;
  const playing = role.value !== "spectator" && !past.value;
  return (
    <>
      {playing ? <Table key={role.value} /> : <Watch />}
      {Replay && <Replay />}
      <OpenDialog />
      {!past.value && <Pause />}
      <Toasts />
      <Announcer />
    </>
  );
}
