import { Button } from "../controls/Button";
import { requestsWaiting } from "../seats/Devices";
import { Unread } from "../story/Unread";
import { waitingOnMe } from "./attention";
import { show, type Tab, tab } from "./place";

const TABS: Record<Tab, string> = { table: "Table", sheet: "Sheet", crew: "Crew", story: "Story" };

/** A phone's four tabs. */
export function Tabs() {
  const waiting = waitingOnMe.value.length + requestsWaiting.value;
  return (
    <nav class="tabs" aria-label="Parts of the table">
      {(Object.keys(TABS) as Tab[]).map((each) => (
        <Button key={each} look="tab" pressed={tab.value === each} onClick={() => show(each)}>
          {TABS[each]}
          {each === "table" && waiting > 0 && <span class="badge">{waiting}</span>}
          {each === "story" && <Unread />}
        </Button>
      ))}
    </nav>
  );
}
