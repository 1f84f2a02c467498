/** An action roll after its dice: the GM names a consequence, and the roller may resist it. */

import { Caution, MoveButton } from "../controls/Button";
import { isolated } from "../controls/direction";
import { Fold } from "../controls/Fold";
import { CardDice } from "../dice/Dice";
import { diceCount, percent } from "../dice/Odds";
import { isGm, move, part, rules, title } from "../link/view";
import type { ActionRollView, Consequence as Named, ResistanceView } from "../protocol";
import { harmName } from "../sheet/Harm";
import type { RollProps } from "./Action";
import { Offered } from "./Bargains";
import { ForPlayer, useSettling } from "./Card";
import { Stance } from "./Footing";
import { Naming, Reducing, ticksOf } from "./Naming";
import { ForAnyPlayer } from "./Terms";

export function Consequence({ card, roller }: RollProps) {
  const { consequence, resistance, shared } = card;
  const bargain = card.bargains[card.bargain ?? ""];
  return (
    <>
      <div class="rolled">
        {card.roll && <CardDice roll={card.roll} />}
        {shared && <b class={shared}>The team's {shared} result counts.</b>}
        <p dir="auto">{card.goal}</p>
      </div>
      {card.footing && <Stance footing={card.footing} />}
      {bargain && <Offered bargain={bargain} accepted />}
      {!consequence && isGm.value && <Naming card={card} roller={roller} />}
      {consequence && resistance && (
        <>
          <Stakes card={card} consequence={consequence} resistance={resistance} />
          {move("consequence.name", card.id) && (
            <Fold summary="Edit the consequence">
              <Naming card={card} roller={roller} />
            </Fold>
          )}
          {isGm.value && (
            <Fold summary="Edit what is left if resisted">
              <Reducing card={card} consequence={consequence} />
            </Fold>
          )}
          <ForAnyPlayer
            moves={(id) => move("consequence.protect", card.id, id)}
            summary="Protect for a player"
          />
          <ForPlayer of={roller}>
            <Resisting card={card} roller={roller} />
          </ForPlayer>
        </>
      )}
    </>
  );
}

function effects(
  card: ActionRollView,
  words: string,
  harm: number,
  ticks = 0,
  heat = 0,
  weaker = false,
) {
  const clock = part("clocks")[ticksOf(card)?.clock ?? ""];
  const unseen = clock?.visibility === "public" ? "" : " (only you see this)";
  const ticked = ticks && `${ticks} ${ticks === 1 ? "tick" : "ticks"} on ${clock?.name}${unseen}`;
  return isolated(
    [words, harm && harmName(harm), ticked, heat && `${heat} heat`, weaker && "Less effect"]
      .filter(Boolean)
      .join(" · "),
  );
}

function Stakes(props: { card: ActionRollView; consequence: Named; resistance: ResistanceView }) {
  const {
    words,
    reduced,
    harm,
    reduced_harm,
    attribute,
    tense,
    heat,
    reduced_heat,
    less_effect,
    avoidable,
    more,
    softened,
  } = props.consequence;
  const { dice, affordable, roll, price } = props.resistance;
  const ticking = ticksOf(props.card);
  const left = effects(props.card, reduced, reduced_harm, ticking?.reduced, reduced_heat);
  const vanishes = (avoidable && "It is avoided") || (harm && "No harm") || (ticking && "No ticks");
  return (
    <div class="price">
      <small>{tense === "past" ? "The consequence, back then" : "The consequence"}</small>
      <b>
        {effects(props.card, words, harm, ticking?.whole, heat, less_effect) || "As the GM says"}
      </b>
      {softened && <p>Armor has already softened it.</p>}
      {(left || vanishes) && <p>If resisted: {left || vanishes}</p>}
      {more && <p>Another consequence follows this one.</p>}
      {roll ? (
        <div class="rolled">
          <CardDice roll={roll} />
          <p>
            Resisting with {title(attribute)} costs {price} stress.
          </p>
        </div>
      ) : (
        <p class="dim">
          {title(attribute)} resists it, with {diceCount(dice)}.{" "}
          {rules.value.rolls.resistance === "binding"
            ? `That costs 6 stress less the best die, and there is no backing out. The chance that it stops short of the last box is ${percent(affordable)}.`
            : `Roll to see its price in stress, then decide. The chance of having room for it is ${percent(affordable)}.`}
        </p>
      )}
    </div>
  );
}

function Resisting({ card, roller }: RollProps) {
  const roll = move("resistance.roll", card.id);
  const pay = move("resistance.pay", card.id);
  // The pay button takes the roll button's place, so a double click must not reach it.
  const settling = useSettling(card.revision);
  return (
    <>
      <Caution move={move("consequence.take", card.id)} />
      <Caution move={roll ?? pay} />
      <Caution move={move("armor.use", card.id)} />
      <div class="chips">
        {rules.value.harm.armor
          .filter((box) => !roller.armor_used.includes(box))
          .map((box) => (
            <MoveButton
              key={box}
              move={move("armor.use", card.id)}
              args={{ box }}
              look="chip"
              busy={settling}
            >
              Mark {box} armor
            </MoveButton>
          ))}
      </div>
      <div class="actions">
        <MoveButton
          move={move("consequence.take", card.id)}
          look={pay?.why ? "button primary" : "button quiet"}
          busy={settling}
        >
          Take the consequence
        </MoveButton>
        <MoveButton<"resistance.roll" | "resistance.pay">
          move={roll ?? pay}
          look={pay?.why ? "button" : "button primary"}
          busy={settling}
        />
      </div>
    </>
  );
}
