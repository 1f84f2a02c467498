import { getIn } from "immutable-json-patch";
import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Choices, worded } from "../controls/Choices";
import { Field } from "../controls/Field";
import { Fold } from "../controls/Fold";
import { Stepper } from "../controls/Stepper";
import { Switch } from "../controls/Switch";
import type { Counter, Ruleset } from "../protocol";
import { actionsOf } from "./edits";

const SWITCHES: [path: string, label: string, ...options: string[]][] = [
  ["rolls.difficulty", "Difficulty is", "dice", "position and effect"],
  ["rolls.action_rolls", "Action rolls happen", "on a job", "any time"],
  ["stress.overspending", "Overspending stress is", "refused", "allowed"],
  ["trauma.after", "After a trauma", "stress stays", "stress resets"],
  ["stress.pushes", "A push buys", "a die", "a die, effect or acting"],
  ["rolls.resistance", "Resistance", "see the price", "binding"],
  ["rolls.group", "In a group roll", "everyone pays", "leader pays"],
  ["rolls.fortune", "Fortune rolls", "plain", "pushes and criticals"],
  ["harm.counts", "Harm counts", "full rows", "when relevant"],
  ["stress.relief", "Stress clears by", "relax", "vice"],
  ["crew.kind", "The crew has a", "level", "tier"],
];
const NUMBERS: [path: string, label: string][] = [
  ["stress.boxes", "Stress boxes"],
  ["stress.push", "A push"],
  ["stress.assist", "An assist"],
  ["trauma.limit", "Traumas to retire"],
  ["ratings.highest", "Highest rating"],
  ["ratings.mastery", "Top dots that need mastery"],
  ["ratings.starting_dots", "Starting dots"],
  ["ratings.starting_highest", "Highest starting rating"],
  ["harm.healing_clock", "Healing clock"],
  ["xp.advance", "Xp to advance"],
  ["xp.attribute_track", "Attribute tracks"],
];
const NEW_COUNTER: Counter = { owner: "each character", start: 0, most: 6, buys_a_die: false };

/** A value as lines of text, and back. */
interface Spelling {
  write(value: never): string;
  read(text: string): unknown;
}

const split = (text: string, between: RegExp) =>
  text
    .split(between)
    .map((each) => each.trim())
    .filter(Boolean);
const WORD: Spelling = { write: (word: string) => word, read: (text) => text.trim() };
const WORDS: Spelling = {
  write: (words: string[]) => words.join(", "),
  read: (text) => split(text, /[,\n]/),
};
const LINES: Spelling = {
  write: (lines: string[]) => lines.join("\n"),
  read: (text) => split(text, /\n/),
};

function pairs(value: (text: string) => unknown): Spelling {
  return {
    write: (entries: object) =>
      Object.entries(entries)
        .map((pair) => pair.join(": "))
        .join("\n"),
    read: (text) =>
      Object.fromEntries(
        split(text, /\n/).map((line) => {
          const [name = "", ...rest] = line.split(":");
          return [name.trim(), value(rest.join(":").trim())];
        }),
      ),
  };
}

function Spelled(props: {
  label: string;
  value: unknown;
  as: Spelling;
  onChange: (value: unknown) => void;
}) {
  // What was typed stays as typed, for as long as it still means the same.
  const [typed, setTyped] = useState<string>();
  const holds =
    typed !== undefined && JSON.stringify(props.as.read(typed)) === JSON.stringify(props.value);
  function set(text: string) {
    setTyped(text);
    props.onChange(props.as.read(text));
  }
  const value = holds ? typed : props.as.write(props.value as never);
  return (
    <Field
      label={props.label}
      long={props.as !== WORD && props.as !== WORDS}
      draft={{ value, set }}
    />
  );
}

interface EditorProps {
  rules: Ruleset;
  onChange: (path: string, value: unknown) => void;
}

export function Editor({ rules, onChange }: EditorProps) {
  const get = <T,>(path: string) => getIn(rules, path.split(".")) as T;
  const set = (path: string) => (value: unknown) => onChange(path, value);
  const text = (path: string, label: string, as: Spelling) => (
    <Spelled label={label} value={get(path)} as={as} onChange={set(path)} />
  );
  return (
    <div>
      <Fold look="entry" summary="Names">
        {text("name", "The game", WORD)}
        {text("crew.level_name", "The crew's level is called", WORD)}
        {text("crew.funds_name", "Its money is called", WORD)}
        {text("sheet.fields", "More to write about a character", WORDS)}
      </Fold>
      <Fold look="entry" summary="Actions">
        <Listing
          entries={rules.attributes}
          noun="attribute"
          blank={{ resists: "", actions: [] }}
          onChange={set("attributes")}
        >
          {(attribute, change, name) => (
            <>
              <Spelled
                label={`Actions of ${name}`}
                value={attribute.actions}
                as={WORDS}
                onChange={(actions) => change({ actions: actions as string[] })}
              />
              <Field
                label="It resists"
                draft={{ value: attribute.resists, set: (resists) => change({ resists }) }}
              />
            </>
          )}
        </Listing>
        <Choices
          titled
          label="Harm is treated with"
          choices={[{ value: "", label: "No action" }, ...worded(actionsOf(rules))]}
          chosen={rules.harm.treated_with}
          onChoose={set("harm.treated_with")}
        />
      </Fold>
      <Fold look="entry" summary="Numbers">
        {NUMBERS.map(([path, label]) => (
          <Stepper key={path} label={label} value={get(path)} onChange={set(path)} />
        ))}
      </Fold>
      <Fold look="entry" summary="Traumas">
        {text(
          "trauma.names",
          "A trauma on each line, then a colon and what it is like",
          pairs(String),
        )}
      </Fold>
      <Fold look="entry" summary="Flashbacks">
        {text("flashback.prices", "What each price is for, a line each from 0 stress", LINES)}
        <Switch on={rules.flashback.open_ended} onChange={set("flashback.open_ended")}>
          The last price means that much or more
        </Switch>
        {text("flashback.objections", "Reasons for turning one down, a line each", LINES)}
      </Fold>
      <Fold look="entry" summary="Switches">
        {SWITCHES.map(([path, label, ...options]) => (
          <Choices
            key={path}
            titled
            label={label}
            choices={worded(options)}
            chosen={get<string>(path)}
            onChoose={set(path)}
          />
        ))}
      </Fold>
      <Fold look="entry" summary="Counters">
        <Listing
          entries={rules.counters}
          noun="counter"
          blank={NEW_COUNTER}
          onChange={set("counters")}
        >
          {(counter, change) => (
            <>
              <Choices
                label="Who has it"
                choices={worded<Counter["owner"]>(["each character", "the crew"])}
                chosen={counter.owner}
                onChoose={(owner) => change({ owner })}
              />
              <div class="row steppers">
                <Stepper
                  label="Starts at"
                  value={counter.start}
                  onChange={(start) => change({ start })}
                />
                <Stepper
                  label="At most"
                  value={counter.most}
                  onChange={(most) => change({ most })}
                />
              </div>
              <Switch on={counter.buys_a_die} onChange={(buys_a_die) => change({ buys_a_die })}>
                One can be spent for a die
              </Switch>
            </>
          )}
        </Listing>
      </Fold>
      <Fold look="entry" summary="Load and cohorts">
        {text(
          "load.levels",
          "A level of load on each line, then a colon and how much",
          pairs(Number),
        )}
        {text("load.items", "A thing on each line, then a colon and its load", pairs(Number))}
        {text("crew.cohort_edges", "Cohorts' edges", WORDS)}
        {text("crew.cohort_flaws", "Cohorts' flaws", WORDS)}
      </Fold>
    </div>
  );
}

interface ListingProps<Entry> {
  entries: Record<string, Entry>;
  noun: string;
  blank: Entry;
  onChange: (entries: Record<string, Entry>) => void;
  children: (
    entry: Entry,
    change: (values: Partial<Entry>) => void,
    name: string,
  ) => preact.ComponentChild;
}

/** Named entries, which keep their order when one is renamed. */
function Listing<Entry>({ entries, noun, blank, onChange, children }: ListingProps<Entry>) {
  const listed = Object.entries(entries);
  const store = (next: [string, Entry][]) => onChange(Object.fromEntries(next));
  // Two entries cannot share a name even for a keystroke, or one would be lost.
  const free = (name: string, place: number): string =>
    listed.some(([each], at) => each === name && at !== place) ? free(`${name} `, place) : name;
  return (
    <>
      {listed.map(([name, entry], place) => (
        <div key={place} class="stack ruled">
          <div class="inline">
            <Field
              label={`Name of ${noun} ${place + 1}`}
              draft={{
                value: name,
                set: (to) => store(listed.with(place, [free(to, place), entry])),
              }}
            />
            <Button
              look="button quiet"
              label={`Remove ${name}`}
              onClick={() => store(listed.toSpliced(place, 1))}
            >
              ✕
            </Button>
          </div>
          {children(
            entry,
            (values) => store(listed.with(place, [name, { ...entry, ...values }])),
            name,
          )}
        </div>
      ))}
      <Button look="link" onClick={() => store([...listed, [free("", -1), blank]])}>
        + A new {noun}
      </Button>
    </>
  );
}
