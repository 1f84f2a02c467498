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
import { Button } from "../controls/Button";
import { bringIntoSight, focusOn } from "../controls/focus";
import { Member } from "../crew/Member";
import { Checklist } from "../downtime/Checklist";
import { characters, inOrder, isSeated, part, past } from "../link/view";
import { SeatRequests } from "../seats/Devices";
import { SessionEnd } from "../sessions/SessionEnd";
import { type AnyCard, waitingOnMe } from "../table/attention";
import { Pane } from "../table/Pane";
import { myCharacter } from "../table/place";
import { Engagement } from "./Engagement";
import { Guide } from "./Guide";
import { Latest } from "./Latest";
import { Plan } from "./Plan";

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
    <Pane tab="table" look="stage column" label="The table">
      {myCharacter.value && (
        <div class="me">
          <Member key={myCharacter.value.id} character={myCharacter.value} helped />
        </div>
      )}
      {children}
      {isSeated.value && !past.value && <SeatRequests />}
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
      <Waiting />
    </Pane>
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

function showNext() {
  const cards = [...document.querySelectorAll<HTMLElement>('.card[data-mine="true"]')];
  const present = cards.findIndex((card) => card.dataset.shown);
  delete cards[present]?.dataset.shown;
  const next = cards[present + 1] ?? cards[0];
  if (!next) return;
  next.dataset.shown = "true";
  focusOn(next);
  bringIntoSight(next);
}

/** A card that needs you waits its turn, and may be out of sight meanwhile. */
function Waiting() {
  const count = waitingOnMe.value.length;
  if (count < 2 || !isSeated.value || past.value) return null;
  return (
    <Button repeats look="button waiting" onClick={showNext}>
      {count} cards need you. Show the next
    </Button>
  );
}
