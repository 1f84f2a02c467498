import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { QuickAdd } from "../controls/QuickAdd";
import { Stepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { inOrder } from "../link/view";
import type { SheetProps } from "./Sheet";

export function Gear({ character, editable }: SheetProps) {
  const gear = inOrder(character.gear);
  const [load, setLoad] = useState(1);
  if (!editable && gear.length === 0) return null;
  return (
    <section class="stack ruled">
      <h3 class="eyebrow">Gear</h3>
      <ul class="list">
        {gear.map((item) => (
          <li key={item.id}>
            <span dir="auto">
              {item.name}
              {item.quality !== null && <small> · asset of quality {item.quality}</small>}
              {character.kit && <small> · load {item.load}</small>}
            </span>
            {editable && (
              <Button
                look="button quiet"
                label={`Remove ${item.name}`}
                onClick={() => send("gear.remove", { character: character.id, item: item.id })}
              >
                ✕
              </Button>
            )}
          </li>
        ))}
      </ul>
      {editable && (
        <QuickAdd
          id={`gear:${character.id}`}
          label="New gear"
          add={(name) =>
            send("gear.add", { character: character.id, name, load: character.kit ? load : 0 })
          }
        />
      )}
      {editable && character.kit && <Stepper label="Its load" value={load} onChange={setLoad} />}
    </section>
  );
}
