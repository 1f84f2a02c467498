/** An action roll after its dice: the GM names a consequence, and the roller may resist it. */

import { Caution, MoveButton } from "../controls/Button";
import { isolated } from "../controls/direction";
import { Fold } from "../controls/Fold";
import { CardDice } from "../dice/Dice";
import { diceCount, percent } from "../dice/Odds";
import { isGm, move, part, title } from "../link/view";
import type { ActionRollView, Consequence as Named, ResistanceView } from "../protocol";
import { harmName } from "../sheet/Harm";
import type { RollProps } from "./Action";
import { Offered } from "./Bargains";
import { ForPlayer, useSettling } from "./Card";
import { Naming, Reducing, ticksOf } from "./Naming";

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
          <ForPlayer of={roller}>
            <Resisting card={card} roller={roller} />
          </ForPlayer>
        </>
      )}
    </>
  );
}

function effects(card: ActionRollView, words: string, harm: number, ticks: number | undefined) {
  const clock = part("clocks")[ticksOf(card)?.clock ?? ""];
  const unseen = clock?.visibility === "public" ? "" : " (only you see this)";
  const ticked = ticks && `${ticks} ${ticks === 1 ? "tick" : "ticks"} on ${clock?.name}${unseen}`;
  return isolated([words, harm && harmName(harm), ticked].filter(Boolean).join(" · "));
}

function Stakes(props: { card: ActionRollView; consequence: Named; resistance: ResistanceView }) {
  const { words, reduced, harm, reduced_harm, attribute, tense } = props.consequence;
  const { dice, affordable, roll, price } = props.resistance;
  const ticking = ticksOf(props.card);
  const left = effects(props.card, reduced, reduced_harm, ticking?.reduced);
  const vanishes = (harm && "No harm") || (ticking && "No ticks");
  return (
    <div class="price">
      <small>{tense === "past" ? "The consequence, back then" : "The consequence"}</small>
      <b>{effects(props.card, words, harm, ticking?.whole) || "As the GM says"}</b>
      {(left || vanishes) && <p>If resisted: {left || vanishes}</p>}
      {roll ? (
        <div class="rolled">
          <CardDice roll={roll} />
          <p>
            Resisting with {title(attribute)} costs {price} stress.
          </p>
        </div>
      ) : (
        <p class="dim">
          {title(attribute)} resists it, with {diceCount(dice)}. The chance of a price that fits the
          free boxes is {percent(affordable)}. The price is shown before anything is paid.
        </p>
      )}
    </div>
  );
}

function Resisting({ card }: RollProps) {
  const roll = move("resistance.roll", card.id);
  const pay = move("resistance.pay", card.id);
  // The pay button takes the roll button's place, so a double click must not reach it.
  const settling = useSettling(card.revision);
  return (
    <>
      <Caution move={move("consequence.take", card.id)} />
      <Caution move={pay} />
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
