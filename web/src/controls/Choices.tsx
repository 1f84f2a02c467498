import type { ComponentChildren } from "preact";
import { title } from "../link/view";
import { Button } from "./Button";

export interface Choice<T> {
  value: T;
  label: ComponentChildren;
  /** A second line, on a tile. */
  gloss?: ComponentChildren;
  why?: string | false;
  shortcut?: string;
}

interface ChoicesProps<T> {
  label: string;
  /** Show the label above the choices, and not only to screen readers. */
  titled?: boolean;
  look?: "chip" | "tile" | "segment";
  choices: Choice<T>[];
  chosen?: T | T[];
  busy?: boolean;
  onChoose: (value: T) => unknown;
}

/** Options as buttons, all in sight. */
export function Choices<T>({ look = "chip", chosen, ...props }: ChoicesProps<T>) {
  const isChosen = (value: T) =>
    Array.isArray(chosen) ? chosen.includes(value) : value === chosen;
  return (
    <fieldset class="choices">
      <legend class={props.titled ? undefined : "unseen"}>{props.label}</legend>
      <div class={`${look}s`}>
        {props.choices.map((choice) => (
          <Button
            key={String(choice.value)}
            look={look}
            pressed={chosen === undefined ? undefined : isChosen(choice.value)}
            why={choice.why}
            shortcut={choice.shortcut}
            busy={props.busy}
            onClick={() => props.onChoose(choice.value)}
          >
            <span>{choice.label}</span>
            {choice.gloss && <small>{choice.gloss}</small>}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

/** Things with names, as choices. */
export function named(things: { id: string; name: string }[]): Choice<string>[] {
  return things.map(({ id, name }) => ({ value: id, label: <bdi>{name}</bdi> }));
}

/** Whole numbers from `first` to `last`. */
export function range(first: number, last: number) {
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}

/** The list with the value put in, or taken out if it was there. */
export function toggled<T>(list: T[], value: T) {
  return list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
}

/** Words as choices. */
export function worded<Word extends string>(words: readonly Word[]): Choice<Word>[] {
  return words.map((value) => ({ value, label: title(value) }));
}

export function signed(amount: number) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}
