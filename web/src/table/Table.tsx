import { Crew } from "../crew/Crew";
import { MainMoves } from "../moves/MainMoves";
import { takeDrop } from "../sheet/Files";
import { Sheet } from "../sheet/Sheet";
import { light, Stage } from "../stage/Stage";
import { Side } from "../story/Side";
import { Unsaved } from "../writing/Unsaved";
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
    // biome-ignore lint/a11y/noStaticElementInteractions: each file can also be chosen in a dialog
    <div
      class="table"
      onDragOver={takeDrop}
      onDrop={takeDrop}
      data-tab={tab.value}
      data-light={light.value}
    >
      <TopBar />
      <ConnectionState />
      <Crew />
      <Sheet />
      <Stage />
      <Side />
      <MainMoves />
      <Tabs />
      <Unsaved />
    </div>
  );
}
