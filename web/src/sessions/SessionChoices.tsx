import { Choices } from "../controls/Choices";
import type { Session } from "../protocol";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

interface SessionChoicesProps {
  sessions: Session[];
  chosen: number;
  onChoose: (session: Session) => unknown;
}

export function SessionChoices({ sessions, chosen, onChoose }: SessionChoicesProps) {
  const newestFirst = sessions.toReversed();
  return (
    <div class="sessions">
      <Choices
        label="Session"
        look="tile"
        choices={newestFirst.map(({ number, began }) => ({
          value: number,
          label: `Session ${number}`,
          gloss: DAY.format(began),
        }))}
        chosen={chosen}
        onChoose={(number) => onChoose(sessions.find((each) => each.number === number) as Session)}
      />
    </div>
  );
}
