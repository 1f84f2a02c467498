import { useEffect } from "preact/hooks";
import { toast } from "../controls/Toasts";
import { type StoryLine, spoken } from "../link/lines";
import { lines, myCharacters, part } from "../link/view";
import type { Roll } from "../protocol";
import { Line } from "../story/Line";
import type { AnyCard } from "../table/attention";
import { front, isOnePlace } from "../table/place";

// How far back a roll still counts as news.
const LATEST_LINES = 4;

function showsRoll(card: AnyCard, roll: Roll | undefined) {
  const shown = ["roll" in card && card.roll, card.kind === "action" && card.resistance?.roll];
  return shown.some((each) => each && JSON.stringify(each) === JSON.stringify(roll));
}

function isAboutMe({ actor }: StoryLine) {
  const names = [part("seats")[part("you").seat ?? ""], ...myCharacters.value];
  return names.some((each) => each?.name === actor);
}

/** On a phone, other people's cards or another tab can hide what came of one's own move. */
function useOwnNews(cards: AnyCard[]) {
  const arrived = lines.value.at(-1)?.arrived;
  useEffect(() => {
    const hidden = front.value === "table" ? cards.length > 0 : front.value !== "story";
    if (!arrived || !isOnePlace.value || !hidden) return;
    const news = lines.value.filter((line) => line.arrived === arrived && isAboutMe(line));
    const untold = news.filter(({ roll, moment }) =>
      roll ? !cards.some((card) => showsRoll(card, roll)) : moment === "harm",
    );
    if (untold.length > 0) toast(untold.map(spoken).join(" "));
  }, [arrived]);
}

/** The last roll and what came of it. A phone has the story on another tab. */
export function Latest({ cards }: { cards: AnyCard[] }) {
  useOwnNews(cards);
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
