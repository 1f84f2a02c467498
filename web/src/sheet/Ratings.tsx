import { Button } from "../controls/Button";
import { send } from "../link/connection";
import { isInPlay, rules, title } from "../link/view";
import { rollAction } from "../moves/ActionRoll";
import type { SheetProps } from "./Sheet";

export function Ratings(props: SheetProps) {
  const { character, editable } = props;
  const { starting_dots, starting_highest } = rules.value.ratings;
  const dots = Object.values(character.actions).reduce((sum, rating) => sum + rating, 0);
  return (
    <section class="stack ruled ratings">
      {Object.entries(rules.value.attributes).map(([attribute, { actions }]) => (
        <div key={attribute}>
          <h3 class="eyebrow">
            {title(attribute)} {character.attributes[attribute]}
          </h3>
          {actions.map((action) => (
            <Rating key={action} action={action} {...props} />
          ))}
        </div>
      ))}
      {editable && dots <= starting_dots && (
        <p class="dim">
          {dots} of {starting_dots} starting dots are placed. A new character has at most{" "}
          {starting_highest} in an action.
        </p>
      )}
    </section>
  );
}

function Rating({ character, editable, action }: SheetProps & { action: string }) {
  const rating = character.actions[action] ?? 0;
  const levels = Array.from({ length: rules.value.ratings.highest }, (_, dot) => dot + 1);
  // Tapping the last filled dot clears it.
  const rate = (level: number) =>
    send("character.rate", {
      character: character.id,
      action,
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
      {editable && isInPlay(character) && (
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
