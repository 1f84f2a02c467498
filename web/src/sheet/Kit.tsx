import { Choices } from "../controls/Choices";
import { Fold } from "../controls/Fold";
import { Stepper } from "../controls/Stepper";
import { Helped } from "../help/Help";
import { send } from "../link/connection";
import { inOrder, rules, title } from "../link/view";
import type { CharacterView } from "../protocol";
import type { SheetProps } from "./Sheet";

export function LoadChoices({ character }: { character: CharacterView }) {
  return (
    <Choices<string | null | undefined>
      label="Load"
      choices={Object.entries(rules.value.load.levels).map(([value, most]) => ({
        value,
        label: `${title(value)} · ${most + (character.kit?.bonus ?? 0)}`,
      }))}
      chosen={character.kit?.load}
      onChoose={(level) => level && send("load.choose", { character: character.id, level })}
    />
  );
}

export function Kit({ character, editable }: SheetProps) {
  const { id, kit } = character;
  if (!kit) return null;
  const own = Object.fromEntries(inOrder(character.gear).map(({ name, load }) => [name, load]));
  const things = editable
    ? { ...own, ...rules.value.load.items, ...own, ...kit.carried }
    : kit.carried;
  const total = Object.values(kit.carried).reduce((sum, load) => sum + load, 0);
  const most = (rules.value.load.levels[kit.load ?? ""] ?? 0) + kit.bonus;
  return (
    <section class="stack ruled">
      <Helped on="job">Load{kit.load && ` · ${total} of ${most}`}</Helped>
      {editable && <LoadChoices character={character} />}
      {kit.load && (
        <Choices
          titled={editable}
          label="Tap a thing when you need it"
          choices={Object.entries(things).map(([value, load]) => ({
            value,
            label: `${value} · ${load}`,
          }))}
          chosen={Object.keys(kit.carried)}
          onChoose={(item) =>
            editable && send("load.carry", { character: id, item, carried: !(item in kit.carried) })
          }
        />
      )}
      {editable && (
        <Fold summary="An ability lets them carry more">
          <Stepper
            label="Extra load"
            value={kit.bonus}
            onChange={(bonus) => send("load.bonus", { character: id, bonus })}
          />
        </Fold>
      )}
    </section>
  );
}
