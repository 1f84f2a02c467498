import { useRef } from "preact/hooks";
import { Button } from "../controls/Button";
import { lines } from "../link/view";
import { waitingOnMe } from "./attention";
import { page, show, type Tab, tab } from "./place";

const TABS: Record<Tab, string> = { table: "Table", sheet: "Sheet", crew: "Crew", story: "Story" };

/** How much has been said since the story was last in sight. */
function useUnread() {
  const readUntil = useRef(0);
  const said = lines.value.filter((line) => line.tone === "chat");
  if (tab.value === "story" && page.value === "story") readUntil.current = performance.now();
  return said.filter((line) => (line.arrived ?? 0) > readUntil.current).length;
}

/** A phone's four tabs. */
export function Tabs() {
  const badges: Partial<Record<Tab, number>> = {
    table: waitingOnMe.value.length,
    story: useUnread(),
  };
  return (
    <nav class="tabs" aria-label="Parts of the table">
      {(Object.keys(TABS) as Tab[]).map((each) => (
        <Button key={each} look="tab" pressed={tab.value === each} onClick={() => show(each)}>
          {TABS[each]}
          {Boolean(badges[each]) && <span class="badge">{badges[each]}</span>}
        </Button>
      ))}
    </nav>
  );
}
