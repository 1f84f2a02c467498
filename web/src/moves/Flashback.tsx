/** The dialogs in which a flashback is put into words. */

import { useState } from "preact/hooks";
import { type Choice, Choices, named } from "../controls/Choices";
import { Field } from "../controls/Field";
import { useDraft } from "../link/drafts";
import { characters, move } from "../link/view";
import type { CharacterView, FlashbackView } from "../protocol";
import { myCharacter } from "../table/place";
import { ActingAs, MoveDialog } from "./MoveDialog";

type Distance = NonNullable<FlashbackView["distance"]>;

const DISTANCES: (Choice<Distance> & { said: string })[] = [
  { value: "moments", label: "Moments", said: "Moments ago" },
  { value: "hours", label: "Hours", said: "Hours ago" },
  { value: "days", label: "Days", said: "Days ago" },
  { value: "weeks", label: "Weeks", said: "Weeks ago" },
  { value: "long ago", label: "Long ago", said: "Long ago" },
];

function usePitch(name: string, card?: FlashbackView) {
  const setup = useDraft(`${name}:setup`, card?.setup ?? "");
  const when = useDraft(`${name}:when`, card?.when ?? "");
  const distance = useDraft<Distance | null>(`${name}:distance`, card?.distance ?? null);
  const roughly = DISTANCES.find(({ value }) => value === distance.value)?.said;
  return {
    tone: "past" as const,
    drafts: [setup, when, distance],
    args: {
      setup: setup.value,
      when: when.value.trim() || roughly || "Earlier",
      distance: distance.value,
    },
    roughTime: (
      <Choices<Distance | null>
        label="Roughly how long ago"
        choices={DISTANCES}
        chosen={distance.value}
        onChoose={(value) => distance.set(value === distance.value ? null : value)}
      />
    ),
    fields: (label = "What did you set up?", example = "I paid the harbor clerk to look away.") => (
      <>
        <Field long required autofocus label={label} placeholder={example} draft={setup} />
        <Field label="When?" placeholder="Earlier" draft={when} />
      </>
    ),
  };
}

/** `caller` is given when the GM calls one for a player. */
export function CallDialog({ caller }: { caller?: CharacterView }) {
  const { fields, roughTime, ...pitch } = usePitch("call");
  const calling = move("flashback.call", (caller ?? myCharacter.value)?.id ?? "");
  return (
    <MoveDialog
      help="flashback"
      {...pitch}
      title="Flash back"
      move={calling}
      action="Ask the GM for a price"
    >
      {!caller && <ActingAs />}
      {fields()}
      {roughTime}
      <p class="dim">
        A flashback adds to the story, and cannot undo what has happened. You pay nothing until you
        accept the price.
      </p>
    </MoveDialog>
  );
}

export function RewordDialog({ card }: { card: FlashbackView }) {
  const { fields, roughTime, ...pitch } = usePitch(`reword:${card.id}`, card);
  const rewording = move("flashback.reword", card.id);
  return (
    <MoveDialog
      help="flashback"
      {...pitch}
      title="Reword the flashback"
      move={rewording}
      action="Ask again"
    >
      {fields()}
      {roughTime}
    </MoveDialog>
  );
}

export function TakeUpDialog({ card, taker }: { card: FlashbackView; taker: CharacterView }) {
  const { fields, roughTime, ...pitch } = usePitch(`take:${card.id}`, card);
  const taking = move("flashback.take", card.id, taker.id);
  return (
    <MoveDialog
      help="flashback"
      {...pitch}
      title="Take it up"
      move={taking}
      action="Ask the GM for a price"
    >
      {fields()}
      {roughTime}
    </MoveDialog>
  );
}

export function OfferDialog() {
  const { fields, tone, drafts, args } = usePitch("offer");
  const [character, setCharacter] = useState<string | null>(null);
  const able = characters.value.filter(({ status }) => status === "active");
  return (
    <MoveDialog
      help="flashback"
      tone={tone}
      drafts={drafts}
      args={{ setup: args.setup, when: args.when, character }}
      title="Offer a flashback"
      move={move("flashback.offer")}
      action="Offer it"
    >
      {fields("What could they have set up?", "One of you has been inside this vault before.")}
      <Choices<string | null>
        titled
        label="To"
        choices={[{ value: null, label: "The whole crew" }, ...named(able)]}
        chosen={character}
        onChoose={setCharacter}
      />
    </MoveDialog>
  );
}
