import { Button } from "../controls/Button";
import { OpenDialog } from "../controls/Dialog";
import { Toasts } from "../controls/Toasts";
import { Crew } from "../crew/Crew";
import { view } from "../link/view";
import { MainMoves } from "../moves/MainMoves";
import { Sheet } from "../sheet/Sheet";
import { Stage } from "../stage/Stage";
import { Story } from "../story/Story";
import { useAttention, waitingOnMe } from "./attention";
import { ConnectionState } from "./ConnectionState";
import { type Tab, tab } from "./place";
import { TopBar } from "./TopBar";

const TABS: Record<Tab, string> = { table: "Table", sheet: "Sheet", crew: "Crew", story: "Story" };

export function Table() {
  useAttention();
  const inThePast = Object.values(view.value.cards).some(
    (card) => card.kind === "flashback" || (card.kind === "action" && card.flashback),
  );
  return (
    <div class="table" data-tab={tab.value} data-light={inThePast ? "past" : "present"}>
      <TopBar />
      <ConnectionState />
      <Crew />
      <Sheet />
      <Stage />
      <Story />
      <MainMoves />
      <nav class="tabs" aria-label="Parts of the table">
        {(Object.keys(TABS) as Tab[]).map((each) => (
          <Button key={each} look="tab" pressed={tab.value === each} onClick={() => show(each)}>
            {TABS[each]}
            {each === "table" && waitingOnMe.value.length > 0 && (
              <span class="badge">{waitingOnMe.value.length}</span>
            )}
          </Button>
        ))}
      </nav>
      <OpenDialog />
      <Toasts />
    </div>
  );
}

function show(next: Tab) {
  tab.value = next;
}
