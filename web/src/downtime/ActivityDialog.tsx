import { runningClocks } from "../clocks/Clocks";
import { Size } from "../clocks/Dialogs";
import { Button, Caution } from "../controls/Button";
import { type Choice, Choices, named, worded } from "../controls/Choices";
import { closeAfter, Dialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { Stepper } from "../controls/Stepper";
import { Switch } from "../controls/Switch";
import { diceCount, percent } from "../dice/Odds";
import { statChoices } from "../dice/stats";
import { send } from "../link/connection";
import { useForm } from "../link/drafts";
import { characterOf, inOrder, move, rules, standing, tier, title } from "../link/view";
import { ActingAs } from "../moves/MoveDialog";
import type { ActivityView, CharacterView, Commands } from "../protocol";
import { myCharacter, showTable } from "../table/place";
import { ExtraActivity, type Purse, purseFor } from "./Purses";

type Kind = ActivityView["activity"] | "vice" | "train" | "tend";
type Care = NonNullable<Commands["activity.start"]["care"]>;

const NEW_PROJECT: Choice<string> = { value: "", label: "A new project" };

const CARES: Choice<Care>[] = [
  { value: "healer", label: "A healer" },
  { value: "self", label: "Themselves, for stress" },
  { value: "none", label: "Nobody, for stress" },
];

function hurtCohorts() {
  return inOrder(tier.value?.cohorts)
    .filter(({ mends }) => mends)
    .map(({ cohort }) => cohort);
}

function kindsFor(character: CharacterView): Choice<Kind>[] {
  const kinds: (Choice<Kind> | false | null | 0)[] = [
    character.vice && { value: "vice", label: "Indulge vice", gloss: "Clear stress" },
    tier.value &&
      rules.value.harm.healing_clock && { value: "recover", label: "Recover", gloss: "Heal harm" },
    tier.value && { value: "project", label: "Project", gloss: "Tick a clock" },
    tier.value && { value: "acquire", label: "Acquire", gloss: "Get an asset" },
    tier.value && { value: "reduce heat", label: "Reduce heat", gloss: "Cool things down" },
    tier.value && { value: "train", label: "Train", gloss: "Mark xp" },
    hurtCohorts().length > 0 && { value: "tend", label: "Tend a cohort", gloss: "Heal its harm" },
  ];
  return kinds
    .flatMap((each) => each || [])
    .map((each) => ({ ...each, why: character.means?.barred_activities[each.value] }));
}

/** `who` is given when it is not simply this seat's own character. */
export function ActivityDialog({ who }: { who?: string }) {
  const character = characterOf(who) ?? myCharacter.value;
  return (
    <Dialog title={`Downtime for ${character?.name}`} help="downtime">
      {!who && <ActingAs />}
      {character && <Choosing key={character.id} character={character} />}
    </Dialog>
  );
}

function Choosing({ character }: { character: CharacterView }) {
  const kinds = kindsFor(character);
  const form = useForm(`activity:${character.id}`, {
    kind: kinds.find(({ why }) => !why)?.value as Kind,
    about: "",
    action: "",
    clock: "",
    size: 8,
    care: "healer" as Care,
    dice: 1,
    helped: false,
    track: "",
    cohort: "",
    purse: null as Purse | null,
  });
  const { kind, about, action, size, care, dice, helped, track, cohort } = form.values;
  const purse = purseFor(character, form.values.purse);
  const clocks = runningClocks.value.filter(
    ({ visibility, filled, size }) => visibility === "public" && filled !== size,
  );
  const clock = clocks.find(({ id }) => id === form.values.clock)?.id;
  const founding = kind === "project" && !clock;
  const naming = founding ? "What is the project?" : kind === "acquire" && "What is the asset?";
  const selfTreated = kind === "recover" && care === "self";
  const healingAction = tier.value?.healing_action;
  const rolled = kind === "project" || kind === "reduce heat" || (selfTreated && !healingAction);
  const atOnce = kind === "vice" || kind === "train" || kind === "tend";
  const missing = [
    character.means?.barred_activities[kind],
    founding && !about.trim() && "Name the project.",
    kind === "acquire" && !about.trim() && "Name the asset.",
    rolled && !action && "Pick the action to roll.",
    kind === "train" && !track && "Pick what to train.",
    kind === "tend" && !cohort && "Pick the cohort.",
  ].find(Boolean);
  function begin() {
    const who = { character: character.id };
    if (kind === "vice") return send("vice.indulge", { ...who, about, helped, purse });
    if (kind === "train") return send("activity.train", { ...who, track, purse });
    if (kind === "tend") return send("activity.tend", { ...who, cohort, purse });
    return send("activity.start", {
      ...who,
      activity: kind,
      about,
      action: action || null,
      clock: (kind === "project" && clock) || null,
      size: founding ? size : null,
      care,
      dice,
    });
  }
  async function submit() {
    if (!(await closeAfter(begin()))) return;
    form.clear();
    showTable();
  }
  const taking = move("activity.start", character.id) ?? move("vice.indulge", character.id);
  return (
    <Form look="stack activities" onSubmit={submit}>
      <Choices label="Activity" look="tile" choices={kinds} {...form.choice("kind")} />
      {kind === "project" && (
        <Choices
          titled
          label="The project"
          choices={[NEW_PROJECT, ...named(clocks)]}
          chosen={clock ?? NEW_PROJECT.value}
          onChoose={form.field("clock").set}
        />
      )}
      {kind !== "train" && kind !== "tend" && (
        <Field
          label={naming || "What do they do?"}
          placeholder={naming ? undefined : "Or just say it aloud"}
          draft={form.field("about")}
        />
      )}
      {founding && <Size size={size} onChange={form.field("size").set} />}
      {kind === "recover" && (
        <Choices titled label="Who treats them?" choices={CARES} {...form.choice("care")} />
      )}
      {kind === "recover" && care === "healer" && (
        <Stepper label="Their quality or dots" {...form.step("dice")} />
      )}
      {selfTreated && healingAction && (
        <p class="dim">
          They roll their own {title(healingAction)}, for{" "}
          {diceCount(character.actions[healingAction] ?? 0)}.
        </p>
      )}
      {selfTreated && character.actions[healingAction ?? action] === 0 && (
        <p class="caution">Going without treatment rolls the same dice, for less stress.</p>
      )}
      {rolled && (
        <Choices
          titled
          label="Roll on"
          choices={statChoices(character.actions)}
          {...form.choice("action")}
        />
      )}
      {kind === "train" && (
        <Choices
          titled
          label="Train"
          choices={worded(Object.keys(standing.value.tracks)).map((each) => ({
            ...each,
            why:
              character.means?.trained.includes(each.value) &&
              "That has been trained this downtime.",
          }))}
          {...form.choice("track")}
        />
      )}
      {kind === "tend" && (
        <Choices titled label="Which?" choices={named(hurtCohorts())} {...form.choice("cohort")} />
      )}
      {kind === "vice" && character.vice && (
        <>
          <Switch {...form.flag("helped")}>A friend or contact helps, for a die</Switch>
          <p class="dim">
            Roll {diceCount(character.vice.dice + Number(helped))}, and clear as much of your{" "}
            {character.stress} stress as the result. The chance of overindulging is{" "}
            {percent(character.vice.excess[Number(helped)] ?? 0)}.
          </p>
        </>
      )}
      {atOnce && (
        <ExtraActivity character={character} chosen={purse} onChoose={form.field("purse").set} />
      )}
      <Caution move={taking} />
      <Button submit look="button primary" why={taking?.why ?? missing}>
        {kind === "vice" ? "Roll and clear stress" : atOnce ? "Spend the activity" : "See the odds"}
      </Button>
    </Form>
  );
}
