import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { OpenDialog } from "../controls/Dialog";
import { Toasts } from "../controls/Toasts";
import { Crew } from "../crew/Crew";
import { held } from "../link/connection";
import { hold } from "../link/keyring";
import { part } from "../link/view";
import { MainMoves } from "../moves/MainMoves";
import { Pause } from "../safety/Pause";
import { Sheet } from "../sheet/Sheet";
import { Stage } from "../stage/Stage";
import { Side } from "../story/Side";
import { useAttention } from "./attention";
import { ConnectionState } from "./ConnectionState";
import { tab } from "./place";
import { useShortcuts } from "./Shortcuts";
import { Tabs } from "./Tabs";
import { TopBar } from "./TopBar";

const inThePast = computed(() =>
  Object.values(part("cards")).some(
    (card) => card.kind === "flashback" || (card.kind === "action" && card.flashback),
  ),
);

/** The landing page lists this table by what it and the seat are called now. */
function useCurrentNames() {
  const [table_name, { role, seat }] = [part("name"), part("you")];
  const seat_name = part("seats")[seat ?? ""]?.name ?? null;
  useEffect(() => {
    hold(held.table, held.key, { table_name, role, seat, seat_name });
  }, [table_name, role, seat_name]);
}

export function Table() {
  useAttention();
  useShortcuts();
  useCurrentNames();
  return (
    <div class="table" data-tab={tab.value} data-light={inThePast.value ? "past" : "present"}>
      <TopBar />
      <ConnectionState />
      <Crew />
      <Sheet />
      <Stage />
      <Side />
      <MainMoves />
      <Tabs />
      <OpenDialog />
      <Pause />
      <Toasts />
    </div>
  );
}
