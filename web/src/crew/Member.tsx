import { computed, useComputed } from "@preact/signals";
import { Button } from "../controls/Button";
import { isolated } from "../controls/direction";
import { Help } from "../help/Help";
import { characters, inOrder, isAway, part, playerOf, title } from "../link/view";
import type { CharacterView } from "../protocol";
import { harmName } from "../sheet/Harm";
import { openSheet } from "../table/place";
import { Stress } from "./Stress";

const HUES = 8;
// Text, so that a member is redrawn only when it reads differently.
const roster = computed(() => characters.value.map(({ id }) => id).join(" "));

const LETTERS = "Segmenter" in Intl ? new Intl.Segmenter() : undefined;

function initialOf(name: string) {
  const trimmed = name.trim();
  return (LETTERS?.segment(trimmed).containing(0)?.segment ?? [...trimmed][0])?.toUpperCase();
}

export function Avatar({ character }: { character: CharacterView }) {
  const hue = roster.value.split(" ").indexOf(character.id) % HUES;
  return (
    <span class={`avatar hue-${hue}`} aria-hidden="true">
      {initialOf(character.name)}
    </span>
  );
}

function pricesNamed(character: string) {
  let sum = 0;
  for (const card of Object.values(part("cards"))) {
    if (card.kind === "flashback" && card.character === character) sum += card.ruling?.cost ?? 0;
  }
  return sum;
}

export function absenceOf({ way_out }: CharacterView) {
  return way_out ? `Out: ${way_out}` : "Out of action";
}

export function Conditions({ character }: { character: CharacterView }) {
  const { status, traumas, traumas_owed } = character;
  return (
    <div class="pills">
      {status === "out" && <span class="pill hurt">{absenceOf(character)}</span>}
      {(status === "retired" || status === "dead") && <span class="pill">{title(status)}</span>}
      {traumas_owed > 0 && <span class="pill hurt">Trauma to choose</span>}
      {character.incapacitated && <span class="pill hurt">Incapacitated</span>}
      {inOrder(character.harm).map(({ id, level, text }) => (
        <span key={id} class="pill hurt" title={text}>
          {harmName(level)}
          {text && ": "}
          <bdi>{text}</bdi>
        </span>
      ))}
      {traumas.map((trauma) => (
        <span key={trauma} class="pill">
          {trauma}
        </span>
      ))}
    </div>
  );
}

/** A character at a glance. The name opens their sheet. */
export function Member({ character, helped }: { character: CharacterView; helped?: boolean }) {
  const about = [playerOf(character), character.playbook, isAway(character.seat) && "away"];
  const asked = useComputed(() => pricesNamed(character.id)).value;
  return (
    <div class="member" data-status={character.status}>
      <Button look="who" onClick={() => openSheet(character.id)}>
        <Avatar character={character} />
        <span>
          <b dir="auto">{character.name}</b>
          <small>{isolated(about.filter(Boolean).join(" · "))}</small>
        </span>
      </Button>
      <div class="helped">
        {helped && <small aria-hidden="true">Stress</small>}
        <Stress character={character} asked={asked} />
        {helped && <Help on="stress" />}
      </div>
      <Conditions character={character} />
    </div>
  );
}
