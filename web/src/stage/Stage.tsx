import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { ActionCard } from "../cards/Action";
import { ActivityCard, OverindulgenceCard } from "../cards/Activity";
import { DeathCard } from "../cards/Death";
import { FlashbackCard } from "../cards/Flashback";
import { RelaxationCard } from "../cards/Relaxation";
import { isOnTeamCard, TeamworkCard } from "../cards/Teamwork";
import { TraumaCard } from "../cards/Trauma";
import { TroubleCard } from "../cards/Trouble";
import { Clocks } from "../clocks/Clocks";
import { Member } from "../crew/Member";
import { Checklist } from "../downtime/Checklist";
import { characters, inOrder, isSeated, lines, part } from "../link/view";
import type { Roll } from "../protocol";
import { SessionEnd } from "../sessions/SessionEnd";
import { Line } from "../story/Line";
import type { AnyCard } from "../table/attention";
import { myCharacter } from "../table/place";
import { Engagement } from "./Engagement";
import { Guide } from "./Guide";
import { Plan } from "./Plan";

// How far back a roll still counts as news.
const LATEST_LINES = 4;

export const light = computed(() => {
  const isFlashback = (card: AnyCard) =>
    card.kind === "flashback" || (card.kind === "action" && card.flashback);
  return Object.values(part("cards")).some(isFlashback) ? "past" : "present";
});

/** What is happening now. `children` come first. */
export function Stage({ children }: { children?: ComponentChildren }) {
  const cards = inOrder(part("cards"));
  const owing = characters.value.filter((character) => character.traumas_owed > 0);
  const troubles = inOrder(part("held_trouble")).filter((trouble) => !trouble.held);
  const dying = characters.value.filter((character) => character.fatal_harm !== null);
  const isListing = part("phase") === "downtime" && part("downtime") !== null;
  const idle = [cards, owing, dying, troubles].every((each) => each.length === 0);
  return (
    <main class="stage column">
      {myCharacter.value && (
        <div class="me">
          <Member key={myCharacter.value.id} character={myCharacter.value} />
        </div>
      )}
      {children}
      <Clocks />
      {dying.map((character) => (
        <DeathCard key={character.id} character={character} />
      ))}
      {cards.map((card) => (
        <OpenCard key={card.id} card={card} />
      ))}
      {owing.map((character) => (
        <TraumaCard key={character.id} character={character} />
      ))}
      {troubles.map((trouble) => (
        <TroubleCard key={trouble.id} trouble={trouble} />
      ))}
      <Engagement />
      <Checklist />
      <SessionEnd />
      <Latest cards={cards} />
      {idle && isSeated.value && !part("session_over") && !isListing && <Guide />}
      <Plan />
    </main>
  );
}

function OpenCard({ card }: { card: AnyCard }) {
  switch (card.kind) {
    case "flashback":
      return <FlashbackCard card={card} />;
    case "action":
      return isOnTeamCard(card) ? null : <ActionCard card={card} />;
    case "teamwork":
      return <TeamworkCard card={card} />;
    case "activity":
      return <ActivityCard card={card} />;
    case "overindulgence":
      return <OverindulgenceCard card={card} />;
    case "relaxation":
      return <RelaxationCard card={card} />;
  }
}

function showsRoll(card: AnyCard, roll: Roll | undefined) {
  const shown = ["roll" in card && card.roll, card.kind === "action" && card.resistance?.roll];
  return shown.some((each) => each && JSON.stringify(each) === JSON.stringify(roll));
}

/** The last roll and what came of it. A phone has the story on another tab. */
function Latest({ cards }: { cards: AnyCard[] }) {
  const recent = lines.value
    .filter((line) => line.tone !== "chat" && !line.void)
    .slice(-LATEST_LINES);
  const lastRoll = recent.findLastIndex((line) => line.roll);
  // An open card already shows its own news: its words and its dice.
  const onCard = lastRoll < 0 || cards.some((card) => showsRoll(card, recent[lastRoll]?.roll));
  if (recent.length === 0 || (cards.length > 0 && onCard)) return null;
  return (
    <section class="latest" data-roll={lastRoll >= 0}>
      <h2 class="eyebrow">Just now</h2>
      {recent.slice(lastRoll >= 0 ? lastRoll : -2).map((line) => (
        <Line key={line.id} line={line} />
      ))}
    </section>
  );
}
