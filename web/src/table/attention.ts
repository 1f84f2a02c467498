import { computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { announce } from "../controls/Announcer";
import { isTyping } from "../controls/focus";
import { characterOf, characters, isGm, isMine, move, myCharacters, part } from "../link/view";
import type { TeamworkView, View } from "../protocol";
import { showTable } from "./place";
import { chime } from "./preferences";

export type AnyCard = View["cards"][string];

function isOpenToMine(name: "team.join" | "flashback.take", card: string) {
  const moves = myCharacters.value.flatMap(({ id }) => move(name, card, id) ?? []);
  return moves.some(({ why }) => !why);
}

function isAskedToJoin({ id: team, rolls }: TeamworkView) {
  const inIt = rolls.some((roll) => isMine(characterOf(part("cards")[roll]?.character)));
  return !inIt && isOpenToMine("team.join", team);
}

export function needsMe(card: AnyCard) {
  if (card.waiting_on === "gm") return isGm.value;
  if (card.kind === "teamwork") return isAskedToJoin(card);
  if (card.waiting_on === "crew") return false;
  if (card.character) return isMine(characterOf(card.character));
  return !isGm.value && isOpenToMine("flashback.take", card.id);
}

/** A key for each thing that waits on this seat. */
export const waitingOnMe = computed(() => [
  ...Object.values(part("cards"))
    .filter(needsMe)
    .map((card) => `${card.id}:${card.stage}`),
  ...myCharacters.value.filter((each) => each.traumas_owed > 0).map(({ id }) => `${id}:trauma`),
  ...myCharacters.value.filter((each) => each.questions).map(({ id }) => `${id}:xp`),
  ...characters.value.filter((each) => isGm.value && each.fatal_harm !== null).map(({ id }) => id),
  ...(["downtime.payoff", "downtime.heat", "entanglement.roll"] as const).filter((name) =>
    move(name),
  ),
  ...Object.values(part("held_trouble") ?? {})
    .filter((trouble) => !trouble.held)
    .map(({ id }) => id),
]);

/** When it becomes your move, say so in the tab's title and bring the table to the front. */
export function useAttention() {
  const waiting = waitingOnMe.value;
  const [name, paused] = [part("name"), part("pause") !== null];
  const known = useRef(waiting);
  useEffect(() => {
    if (waiting.some((key) => !known.current.includes(key))) {
      if (known.current.length === 0) chime();
      announce("It is your move.");
      if (!isTyping()) showTable();
    }
    known.current = waiting;
    const news = paused ? "Paused" : waiting.length > 0 && "● Your move";
    document.title = news ? `${news} · ${name}` : `${name} · Ninth Box`;
  }, [waiting.join(), name, paused]);
}
