import { Caution, MoveButton } from "../controls/Button";
import { isolated } from "../controls/direction";
import { Fold } from "../controls/Fold";
import { characters, inOrder, isMine, type Move, move, rules, standing } from "../link/view";
import type { Term } from "../protocol";
import type { RollProps } from "./Action";

function termLabel({ source, label, dice }: Term) {
  if (source === "action") return `${label} ${dice}`;
  if (dice === 0) return label;
  return `${label} ${dice > 0 ? "+" : "−"}${Math.abs(dice)}`;
}

function removal(card: string, { source, id }: Term): Move | undefined {
  if (source === "push") return move("action.unpush", card);
  if (source === "bargain") return move("bargain.drop", card);
  if (source === "assist") return move("action.unassist", card, id ?? "");
  return source === "ability" ? move("ability.drop", card, id ?? "") : undefined;
}

export function Terms({ card }: RollProps) {
  return (
    <>
      <div class="chips">
        {card.terms.map((term) => {
          const remove = removal(card.id, term);
          const label = termLabel(term);
          return remove ? (
            <MoveButton key={remove.key} move={remove} look="chip term" label={`Remove: ${label}`}>
              {isolated(label)} <span class="dim">✕</span>
            </MoveButton>
          ) : (
            <span key={label} class="chip term">
              {isolated(label)}
            </span>
          );
        })}
      </div>
      <ForAnyPlayer
        moves={(id) => move("action.assist", card.id, id)}
        summary="Assist for a player"
      />
    </>
  );
}

/** A move that any character could make: one's own in sight, and for the GM the others' folded. */
export function ForAnyPlayer(props: {
  moves: (character: string) => Move | undefined;
  summary: string;
}) {
  const of = (mine: boolean) =>
    characters.value
      .filter((character) => isMine(character) === mine)
      .flatMap(({ id }) => props.moves(id) ?? []);
  return (
    <>
      <MoveChips moves={of(true)} />
      {of(false).length > 0 && (
        <Fold summary={props.summary}>
          <MoveChips moves={of(false)} />
        </Fold>
      )}
    </>
  );
}

function MoveChips({ moves }: { moves: Move[] }) {
  if (moves.length === 0) return null;
  return (
    <>
      <div class="chips">
        {moves.map((each) => (
          <MoveButton key={each.key} move={each} look={each.warning ? "chip risky" : "chip"}>
            {each.args.pushed !== false && "+ "}
            {isolated(each.label ?? "")}
          </MoveButton>
        ))}
      </div>
      {moves
        .filter((each) => each.warning)
        .map((each) => (
          <Caution key={each.key} move={{ warning: `${each.label}: ${each.warning}` }} />
        ))}
    </>
  );
}

export function Boosts({ card, roller }: RollProps) {
  const moves = [
    move("action.push", card.id),
    move("push.effect", card.id),
    move("push.act", card.id),
    ...inOrder(roller.abilities).map(({ id }) => move("ability.apply", card.id, id)),
  ];
  const held = { ...standing.value.counters, ...roller.counters };
  const spending = move("counter.spend", card.id);
  const counters = Object.entries(rules.value.counters).filter(([, each]) => each.buys_a_die);
  const isSpent = (counter: string) =>
    card.terms.some((term) => term.source === "counter" && term.id === counter);
  return (
    <>
      <MoveChips moves={moves.flatMap((each) => each ?? [])} />
      <div class="chips">
        {counters.map(([counter]) => (
          <MoveButton
            key={counter}
            move={spending}
            args={{ counter, spent: !isSpent(counter) }}
            look="chip"
            why={card.barred_counters[counter]}
            pressed={isSpent(counter)}
          >
            Spend 1 {counter}, of {held[counter]}
          </MoveButton>
        ))}
      </div>
    </>
  );
}
