import { Choices, range } from "../controls/Choices";
import { Switch } from "../controls/Switch";
import type { Question } from "../protocol";

interface AnswersProps {
  questions: Record<string, Question>;
  /** Those that can get a yes, if not all. */
  open?: string[] | null;
  /** A question's key, once for each xp. */
  yes: string[];
  onChange: (yes: string[]) => void;
}

export function Answers({ questions, open, yes, onChange }: AnswersProps) {
  const answer = (key: string, xp: number) =>
    onChange([...yes.filter((each) => each !== key), ...Array<string>(xp).fill(key)]);
  return (
    <div class="answers">
      {Object.entries(questions).map(([key, { text, most }]) => {
        const [xp, shut] = [
          yes.filter((each) => each === key).length,
          open?.includes(key) === false,
        ];
        return most > 1 && !shut ? (
          <Choices
            key={key}
            titled
            label={text}
            choices={range(0, most).map((value) => ({ value, label: `${value} xp` }))}
            chosen={xp}
            onChoose={(to) => answer(key, to)}
          />
        ) : (
          <Switch key={key} on={xp > 0} disabled={shut} onChange={(on) => answer(key, Number(on))}>
            {shut ? `${text} (Needs a trauma.)` : text}
          </Switch>
        );
      })}
    </div>
  );
}
