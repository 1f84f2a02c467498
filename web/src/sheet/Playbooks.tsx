import { Button } from "../controls/Button";
import { Choices, named } from "../controls/Choices";
import { Fold } from "../controls/Fold";
import { RemoveButton } from "../controls/RemoveButton";
import { send } from "../link/connection";
import { inOrder, isGm, part, rules } from "../link/view";
import type { Ability, CharacterView } from "../protocol";

function playbooksOf(crew: boolean) {
  return inOrder(part("playbooks")).filter((each) => each.of_crew === crew);
}

/** The table's own playbooks, or with no character its crew types. */
export function Playbooks({ character }: { character?: CharacterView }) {
  if (!rules.value.sheet.playbooks) return null;
  const [kept, noun] = [playbooksOf(!character), character ? "playbook" : "crew type"];
  const use = (playbook: string) =>
    character
      ? send("playbook.use", { character: character.id, playbook })
      : send("playbook.use_crew", { playbook });
  const keep = () =>
    character ? send("playbook.keep", { character: character.id }) : send("playbook.keep_crew", {});
  return (
    <Fold summary={`This table's ${noun}s · ${kept.length}`}>
      {kept.length > 0 && (
        <Choices titled label="Start from" choices={named(kept)} onChoose={use} />
      )}
      <p class="dim">
        Name the {noun} on this sheet and write its abilities. Keeping it lets others start from it,
        and pick from them.
      </p>
      <Button onClick={keep}>Keep this as a {noun}</Button>
      {isGm.value && kept.length > 0 && (
        <ul class="list">
          {kept.map(({ id, name }) => (
            <li key={id}>
              <bdi>{name}</bdi>
              <RemoveButton name={name} onRemove={() => send("playbook.remove", { playbook: id })}>
                ✕
              </RemoveButton>
            </li>
          ))}
        </ul>
      )}
    </Fold>
  );
}

/** The abilities that the table has written, to copy from. */
export function KeptAbilities({
  crew,
  onChoose,
}: {
  crew: boolean;
  onChoose: (ability: Ability) => void;
}) {
  const playbooks = playbooksOf(crew).filter((each) => Object.keys(each.abilities).length > 0);
  return (
    <>
      {playbooks.map(({ id, name, abilities }) => (
        <Choices
          key={id}
          titled
          label={`From ${name}`}
          choices={named(inOrder(abilities))}
          onChoose={(key) => onChoose(abilities[key] as Ability)}
        />
      ))}
    </>
  );
}
