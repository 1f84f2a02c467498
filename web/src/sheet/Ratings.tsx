import { Button } from "../controls/Button";
import { Helped } from "../help/Help";
import { send } from "../link/connection";
import { isInPlay, rules, title } from "../link/view";
import { rollAction } from "../moves/ActionRoll";
import type { SheetProps } from "./Sheet";

export function Ratings(props: SheetProps) {
  const { character } = props;
  return (
    <section class="stack ruled ratings">
      {Object.entries(rules.value.attributes).map(([attribute, { actions }]) => (
        <div key={attribute}>
          <Helped on="actions">
            {title(attribute)} {character.attributes[attribute]}
          </Helped>
          {actions.map((action) => (
            <Rating key={action} action={action} {...props} />
          ))}
        </div>
      ))}
    </section>
  );
}

function Rating({ character, editable, guided, action }: SheetProps & { action: string }) {
  const rating = character.actions[action] ?? 0;
  const levels = Array.from({ length: rules.value.ratings.highest }, (_, dot) => dot + 1);
  // Tapping the last filled dot clears it.
  const rate = (level: number) =>
    send("character.rate", {
      character: character.id,
      action,
      guided,
      rating: level === rating ? level - 1 : level,
    });
  return (
    <div class="rating">
      <span>{title(action)}</span>
      {levels.map((level) => (
        <Button
          key={level}
          look="dot-button"
          label={`${title(action)} ${level}`}
          pressed={level <= rating}
          why={!editable && `Only ${character.name}'s player or the GM can change this.`}
          onClick={() => rate(level)}
        >
          <span class={level <= rating ? "dot filled" : "dot"} />
        </Button>
      ))}
      {editable && !guided && isInPlay(character) && (
        <Button
          look="chip"
          label={`Roll ${title(action)}`}
          onClick={() => rollAction(character, action)}
        >
          Roll
        </Button>
      )}
    </div>
  );
}
