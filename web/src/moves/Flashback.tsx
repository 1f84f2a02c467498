/** The dialogs in which a flashback is put into words. */

import { useState } from "preact/hooks";
import { Choices, named } from "../controls/Choices";
import { Field } from "../controls/Field";
import { useDraft } from "../link/drafts";
import { characters, move } from "../link/view";
import type { CharacterView, FlashbackView } from "../protocol";
import { myCharacter } from "../table/place";
import { ActingAs, MoveDialog } from "./MoveDialog";

function usePitch(name: string, card?: FlashbackView) {
  const setup = useDraft(`${name}:setup`, card?.setup ?? "");
  const when = useDraft(`${name}:when`, card?.when ?? "");
  return {
    tone: "past" as const,
    drafts: [setup, when],
    args: { setup: setup.value, when: when.value.trim() || "Earlier" },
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
  const { fields, ...pitch } = usePitch("call");
  const calling = move("flashback.call", (caller ?? myCharacter.value)?.id ?? "");
  return (
    <MoveDialog {...pitch} title="Flash back" move={calling} action="Ask the GM for a price">
      {!caller && <ActingAs />}
      {fields()}
      <p class="dim">
        A flashback adds to the story, and cannot undo what has happened. You pay nothing until you
        accept the price.
      </p>
    </MoveDialog>
  );
}

export function RewordDialog({ card }: { card: FlashbackView }) {
  const { fields, ...pitch } = usePitch(`reword:${card.id}`, card);
  const rewording = move("flashback.reword", card.id);
  return (
    <MoveDialog {...pitch} title="Reword the flashback" move={rewording} action="Ask again">
      {fields()}
    </MoveDialog>
  );
}

export function TakeUpDialog({ card, taker }: { card: FlashbackView; taker: CharacterView }) {
  const { fields, ...pitch } = usePitch(`take:${card.id}`, card);
  const taking = move("flashback.take", card.id, taker.id);
  return (
    <MoveDialog {...pitch} title="Take it up" move={taking} action="Ask the GM for a price">
      {fields()}
    </MoveDialog>
  );
}

export function OfferDialog() {
  const { fields, ...pitch } = usePitch("offer");
  const [character, setCharacter] = useState<string | null>(null);
  const able = characters.value.filter(({ status }) => status === "active");
  return (
    <MoveDialog
      {...pitch}
      args={{ ...pitch.args, character }}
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
