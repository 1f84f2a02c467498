/** The table over a stream. It is on air, so whatever goes wrong, it shows nothing. */

import { useErrorBoundary } from "preact/hooks";
import { runningClocks } from "../clocks/Clocks";
import { Pie, progressOf } from "../clocks/Pie";
import { isolated } from "../controls/direction";
import { Avatar, Conditions } from "../crew/Member";
import { Stress } from "../crew/Stress";
import { Dice } from "../dice/Dice";
import { linkedKey } from "../link/address";
import { connect, latestView, shutOut } from "../link/connection";
import { characters, isInPlay, lines } from "../link/view";
import type { ClockView } from "../protocol";
import { OnAirCard } from "./OnAirCard";
import { PARTS } from "./parts";

const MOST_CLOCKS = 6;

export function overlayOf(table: string) {
  const key = linkedKey ?? "";
  const seatless = { table_name: "", role: "spectator", seat: null, seat_name: null };
  connect({ ...seatless, table, key, slot: "overlay", usedAt: 0 }, true);
  const asked = new URLSearchParams(location.search).get("parts");
  return <Overlay parts={asked?.toLowerCase().split(/[\s,]+/) ?? Object.keys(PARTS)} />;
}

function Overlay({ parts }: { parts: string[] }) {
  const [broken] = useErrorBoundary();
  const view = latestView.value;
  // A seat's own key, pasted in by mistake, would put that seat's secrets on air.
  if (broken || shutOut.value || view?.you.role !== "spectator" || view.pause) return null;
  return (
    <main class="overlay">
      <h1 class="unseen">{view.name}</h1>
      {parts.includes("card") && <OnAirCard />}
      {parts.includes("clocks") && <Clocks />}
      {parts.includes("roll") && <LastRoll />}
      {parts.includes("crew") && <Crew />}
    </main>
  );
}

function Crew() {
  return (
    <ul class="on-air-crew">
      {characters.value.filter(isInPlay).map((character) => (
        <li key={character.id} class="plate member">
          <p class="who">
            <Avatar character={character} />
            <b dir="auto">{character.name}</b>
          </p>
          <Stress character={character} />
          <Conditions character={character} />
        </li>
      ))}
    </ul>
  );
}

/** Where there are too many, those that are nearest to full. */
function pressing(clocks: ClockView[]) {
  const share = ({ filled = 0, size }: ClockView) => filled / size;
  const nearest = [...clocks].sort((a, b) => share(b) - share(a));
  return clocks.length > MOST_CLOCKS ? nearest.slice(0, MOST_CLOCKS) : clocks;
}

function Clocks() {
  return (
    <ul class="on-air-clocks">
      {pressing(runningClocks.value).map((clock) => (
        <li key={clock.id} class="plate clock">
          <Pie size={clock.size} filled={clock.filled} />
          <span class="words">
            <b dir="auto">{clock.name}</b>
            <small>{progressOf(clock)}</small>
          </span>
        </li>
      ))}
    </ul>
  );
}

function LastRoll() {
  const line = lines.value.findLast((each) => each.roll && !each.void);
  if (!line?.roll) return null;
  return (
    <section key={line.id} class="plate on-air-roll">
      <Dice roll={line.roll} arrived={line.arrived} />
      <p>{isolated(line.text)}</p>
    </section>
  );
}
