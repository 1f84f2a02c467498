import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Stance } from "../cards/Footing";
import { isolated } from "../controls/direction";
import { CardDice, Dice } from "../dice/Dice";
import { diceCount, Odds } from "../dice/Odds";
import { characterOf, lines, part, title } from "../link/view";
import type { ActionRollView, FlashbackView, Roll } from "../protocol";
import type { AnyCard } from "../table/attention";

// An accepted flashback leaves the table at once, but its dice need their moment.
const LINGER_MS = 8000;

/** The card that moved last. A flashback comes as its title, then its price, then its dice. */
export function OnAirCard() {
  const cards = Object.values(part("cards"));
  const card = [...cards].sort((a, b) => b.revision - a.revision)[0];
  const accepted = useAccepted(cards);
  if (accepted && (card?.revision ?? 0) <= accepted.card.revision)
    return <Flashback key={accepted.card.id} {...accepted} />;
  switch (card?.kind) {
    case "flashback":
      return <Flashback key={card.id} card={card} />;
    case "action":
      return <Action key={card.id} card={card} />;
    case "teamwork":
      return <Plate labels={["Teamwork", title(card.action)]} headline={card.goal} />;
    case "relaxation":
      return (
        <Plate labels={["Relaxing", characterOf(card.character)?.name]} headline={card.activity} />
      );
    case "activity":
      return (
        <Plate
          labels={[title(card.activity), characterOf(card.character)?.name]}
          headline={card.about}
        >
          {card.roll && <CardDice roll={card.roll} />}
        </Plate>
      );
    default:
      return null;
  }
}

function useAccepted(cards: AnyCard[]) {
  const seen = useRef<FlashbackView[]>([]);
  const [over, setOver] = useState<string>();
  const line = lines.value.findLast((each) => each.moment === "flashback" && each.arrived);
  useEffect(() => {
    const timer = setTimeout(() => setOver(line?.id), LINGER_MS);
    return () => clearTimeout(timer);
  }, [line?.id]);
  const open = cards.filter((card) => card.kind === "flashback");
  const closed = seen.current.filter(({ id }) => !open.some((card) => card.id === id));
  const card = closed.findLast(({ setup }) => line?.text.includes(`“${setup}”`));
  seen.current = card ? [card, ...open] : open;
  const showing = line && !line.void && line.id !== over;
  return showing && card && { card, roll: line.roll, arrived: line.arrived };
}

interface PlateProps {
  tone?: "past";
  labels: (string | null | undefined)[];
  headline: string;
  children?: ComponentChildren;
}

function Plate({ tone, labels, headline, children }: PlateProps) {
  return (
    <article class={`plate on-air-card ${tone ?? ""}`}>
      <h2 class="eyebrow">{isolated(labels.filter(Boolean).join(" · "))}</h2>
      <p class="headline" dir="auto">
        {headline}
      </p>
      {children}
    </article>
  );
}

function Flashback({
  card,
  roll,
  arrived,
}: {
  card: FlashbackView;
  roll?: Roll;
  arrived?: number;
}) {
  const labels = ["Flashback", characterOf(card.character)?.name, card.when];
  return (
    <Plate tone="past" labels={labels} headline={card.setup}>
      {card.ruling && (
        <p key={card.ruling.words} class="price">
          <small>{arrived ? "Paid" : "The price"}</small>
          <b>{card.ruling.words}</b>
        </p>
      )}
      {card.stage === "declined" && <p class="price">The GM turns it down.</p>}
      {roll && <Dice roll={roll} arrived={arrived} />}
    </Plate>
  );
}

function Action({ card }: { card: ActionRollView }) {
  const name = characterOf(card.character)?.name;
  const labels = [card.flashback ? "Flashback roll" : "Action roll", name];
  const headline = card.goal || title(card.action ?? "");
  return (
    <Plate tone={card.flashback ? "past" : undefined} labels={labels} headline={headline}>
      {card.pool && (
        <>
          <b>{diceCount(card.pool.dice)}</b>
          {card.footing && <Stance footing={card.footing} />}
          <Odds pool={card.pool} />
        </>
      )}
      {card.roll && <CardDice roll={card.roll} />}
      {card.consequence?.words && (
        <p class="price" dir="auto">
          {card.consequence.words}
        </p>
      )}
    </Plate>
  );
}
