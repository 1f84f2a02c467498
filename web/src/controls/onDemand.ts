import { signal } from "@preact/signals";
import { toast } from "./Toasts";

/** Code that is fetched when it is first asked for. Until it has come, the answer is undefined. */
export function onDemand<Module>(load: () => Promise<Module>) {
  const loaded = signal<Module | undefined>(undefined);
  let asked = false;
  async function fetchIt() {
    asked = true;
    loaded.value = await load();
  }
  return () => {
    if (!asked) fetchIt().catch(() => toast("Part of the page did not load. Reload to try again."));
    return loaded.value;
  };
}
