/** The table for someone who only looks: a spectator, or anyone in a replay. */

import { useEffect } from "preact/hooks";
import { Button } from "../controls/Button";
import { isolated } from "../controls/direction";
import { Member } from "../crew/Member";
import { presence } from "../link/connection";
import { characters, isInPlay, part, past, tier } from "../link/view";
import { replayFrom } from "../replay/moment";
import { Sheet } from "../sheet/Sheet";
import { light, Stage } from "../stage/Stage";
import { Side } from "../story/Side";
import { ConnectionState } from "../table/ConnectionState";
import { MenuButton } from "../table/Menu";
import { PHASES } from "../table/TopBar";
import { CrewNumbers } from "./CrewNumbers";
import { SoFar } from "./SoFar";

export function Watch() {
  const name = part("name");
  useEffect(() => {
    document.title = `${name} · Ninth Box`;
  }, [name]);
  const watching = presence.value?.watching ?? 0;
  return (
    <div class="watch" data-light={light.value} data-past={Boolean(past.value)}>
      <header class="top-bar">
        <h1 dir="auto">{name}</h1>
        <span class="pill">{PHASES[part("phase")]}</span>
        <span class="dim job">{part("job")?.name}</span>
        {past.value ? (
          <span class="dim present">Replay of session {part("session")}</span>
        ) : (
          <>
            <span class="dim present">
              {watching > 1 ? `You are watching, with ${watching - 1} more` : "You are watching"}
            </span>
            <Button look="button quiet" onClick={() => replayFrom(part("session_began"))}>
              Replay
            </Button>
            <MenuButton />
          </>
        )}
      </header>
      <ConnectionState />
      <Stage>
        <p class="stakes">{isolated(part("pause") ? "The table is paused." : part("stakes"))}</p>
        {tier.value && <CrewNumbers crew={tier.value} />}
        <ul class="crew" aria-label="Crew">
          {characters.value.filter(isInPlay).map((character) => (
            <li key={character.id}>
              <Member character={character} />
            </li>
          ))}
        </ul>
      </Stage>
      <div class="aside">
        {!past.value && (
          <aside aria-label="So far">
            <SoFar />
          </aside>
        )}
        <Side />
      </div>
      <Sheet />
    </div>
  );
}
