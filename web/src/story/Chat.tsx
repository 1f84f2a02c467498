import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Choices, named } from "../controls/Choices";
import { QuickLine } from "../controls/QuickAdd";
import { outbox, send } from "../link/connection";
import { fieldOf, useDraft } from "../link/drafts";
import { atTheEnd } from "../link/lines";
import { inOrder, part } from "../link/view";
import type { Commands } from "../protocol";

export function Chat() {
  // Kept with the words, so that a reload never turns a whisper into chat.
  const message = useDraft<{ to: string | null; text: string }>("message", { to: null, text: "" });
  const to = fieldOf(message, "to", null);
  const [choosing, setChoosing] = useState(false);
  const seats = part("seats");
  const everyone = part("public_chat") ? "Everyone, spectators too" : "The table";
  const others = inOrder(seats).filter(({ id }) => id !== part("you").seat);
  const unsent = outbox.overdue.value.filter(({ command }) => command.name === "chat.say");
  function say(text: string) {
    atTheEnd.value = true;
    return send("chat.say", { text, to: to.value });
  }
  function choose(seat: string | null) {
    to.set(seat);
    setChoosing(false);
  }
  return (
    <div class="chat" data-whisper={to.value !== null}>
      {unsent.map(({ command }) => (
        <p key={command.id} class="dim" dir="auto">
          Waiting to send: {(command.args as Commands["chat.say"]).text}
        </p>
      ))}
      {choosing ? (
        <Choices<string | null>
          label="Who it is for"
          choices={[{ value: null, label: everyone }, ...named(others)]}
          chosen={to.value}
          onChoose={choose}
        />
      ) : (
        <Button look="link" onClick={() => setChoosing(true)}>
          To: {to.value ? `only ${seats[to.value]?.name ?? "someone who has left"}` : everyone} ▾
        </Button>
      )}
      <QuickLine
        draft={fieldOf(message, "text", "")}
        label={to.value ? "Whisper something" : "Say something, or /roll 3"}
        action="Send"
        add={say}
      />
    </div>
  );
}
