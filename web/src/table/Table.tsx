import { Crew } from "../crew/Crew";
import { MainMoves } from "../moves/MainMoves";
import { Sheet } from "../sheet/Sheet";
import { light, Stage } from "../stage/Stage";
import { Side } from "../story/Side";
import { useAttention } from "./attention";
import { ConnectionState } from "./ConnectionState";
import { tab } from "./place";
import { useShortcuts } from "./Shortcuts";
import { Tabs } from "./Tabs";
import { TopBar } from "./TopBar";

export function Table() {
  useAttention();
  useShortcuts();
  return (
    <div class="table" data-tab={tab.value} data-light={light.value}>
      <TopBar />
      <ConnectionState />
      <Crew />
      <Sheet />
      <Stage />
      <Side />
      <MainMoves />
      <Tabs />
    </div>
  );
}
