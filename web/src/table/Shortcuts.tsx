import { useEffect } from "preact/hooks";
import { Dialog, openDialog } from "../controls/Dialog";
import { bringIntoSight, focusOn, isTyping } from "../controls/focus";
import { Switch } from "../controls/Switch";
import { isGm, rules } from "../link/view";
import { shortcutsOn } from "./preferences";

function press(event: KeyboardEvent) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const covered = document.querySelector("dialog");
  if (modified || event.repeat || isTyping() || covered || !shortcutsOn.value) return;
  if (event.key === "?") return openDialog(<ShortcutsDialog />);

  const focused = document.activeElement;
  if (event.key === "Enter" && focused?.matches("button, a, summary")) return;
  const cards = [...document.querySelectorAll<HTMLElement>(".card:has([aria-keyshortcuts])")];
  const card =
    cards.find((each) => each.contains(focused)) ??
    cards.find((each) => each.dataset.mine === "true");
  const key = CSS.escape(event.key);
  const button = card?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}" i]`);
  if (!card || !button) return;
  event.preventDefault();
  focusOn(card);
  bringIntoSight(card);
  button.click();
}

export function useShortcuts() {
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

export function ShortcutsDialog() {
  const { flashback, attributes } = rules.value;
  const rulings = [
    [`0 to ${flashback.prices.length - 1}`, "A flashback's price"],
    ["N, F, A", "No roll, fortune or action"],
    ["Enter", "Name the price"],
    ["T", "Turn the flashback down"],
    [`1 to ${Object.keys(attributes).length}`, "Name a consequence, by what resists it"],
    ["N", "No consequence"],
  ];
  const turn = (on: boolean) => {
    shortcutsOn.value = on;
  };
  return (
    <Dialog title="Keyboard shortcuts">
      <dl class="shortcuts">
        {[...(isGm.value ? rulings : []), ["?", "This list"]].map(([keys, effect]) => (
          <div key={effect}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
      <p class="dim">
        They work on the card that has the focus, or else on the first that needs you.
      </p>
      <Switch on={shortcutsOn.value} onChange={turn}>
        Use shortcuts
      </Switch>
    </Dialog>
  );
}
