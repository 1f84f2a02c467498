import { Button } from "../controls/Button";
import { Choices, toggled, worded } from "../controls/Choices";
import { closeAfter, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Fold } from "../controls/Fold";
import { RemoveButton } from "../controls/RemoveButton";
import { Switch } from "../controls/Switch";
import { diceCount } from "../dice/Odds";
import { send } from "../link/connection";
import { useForm } from "../link/drafts";
import { inOrder, isSeated, move, rules, title } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import type { Cohort, CohortView, Tier } from "../protocol";
import { backToTheCrew } from "./CrewSheet";

export function Cohorts({ crew }: { crew: Tier }) {
  return (
    <section class="stack ruled holdings">
      <h3 class="eyebrow">Cohorts</h3>
      {inOrder(crew.cohorts).map((each) => (
        <Hired key={each.cohort.id} view={each} harms={crew.cohort_harms} />
      ))}
      {isSeated.value && (
        <Button look="link" onClick={() => openDialog(<CohortDialog />)}>
          + Cohort
        </Button>
      )}
    </section>
  );
}

function Hired({
  view: { cohort, quality, size, dice },
  harms,
}: {
  view: CohortView;
  harms: string[];
}) {
  const { id, name, kind, types, edges, flaws, elite, harm } = cohort;
  const roll = (in_its_line: boolean) =>
    closeAfter(send("cohort.roll", { cohort: id, in_its_line }));
  const about = [
    elite ? `Elite ${kind}` : title(kind),
    ...types,
    `quality ${quality}`,
    harm > 0 && harms[harm],
  ];
  return (
    <Fold
      look="entry"
      summary={
        <>
          <bdi>{name}</bdi> <small>{about.filter(Boolean).join(" · ")}</small>
        </>
      }
    >
      <p class="dim">{[`${size} strong`, ...edges, ...flaws].join(" · ")}</p>
      {isSeated.value && (
        <>
          <Choices
            label="Harm"
            choices={harms.map((word, value) => ({ value, label: title(word) }))}
            chosen={harm}
            onChoose={(harm) => send("cohort.harm", { cohort: id, harm })}
          />
          <div class="row">
            <Button onClick={() => roll(true)}>Roll {diceCount(dice)}</Button>
            <Button onClick={() => roll(false)}>Out of its line</Button>
            <Button
              look="button quiet"
              label={`Edit ${name}`}
              onClick={() => openDialog(<CohortDialog cohort={cohort} />)}
            >
              Edit
            </Button>
            <RemoveButton name={name} onRemove={() => send("cohort.remove", { cohort: id })}>
              Remove
            </RemoveButton>
          </div>
        </>
      )}
    </Fold>
  );
}

const MOST_OF_EACH = 2;

function CohortDialog({ cohort }: { cohort?: Cohort }) {
  const {
    name = "",
    kind = "gang",
    types = [],
    edges = [],
    flaws = [],
    elite = false,
  } = cohort ?? {};
  const form = useForm(`cohort:${cohort?.id}`, { name, kind, types, edges, flaws, elite, own: "" });
  const { own, ...written } = form.values;
  const usual = rules.value.crew;
  const lists = [
    ["types", "One or two types", usual.cohort_types],
    ["edges", "One or two edges", usual.cohort_edges],
    ["flaws", "As many flaws", usual.cohort_flaws],
  ] as const;
  return (
    <MoveDialog
      title="A cohort"
      move={move("cohort.write")}
      args={{ ...written, cohort: cohort?.id }}
      drafts={[form]}
      action="Put it on the sheet"
      onDone={backToTheCrew}
    >
      <Field required autofocus label="Name" draft={form.field("name")} />
      <Choices
        label="Kind"
        look="segment"
        choices={worded<Cohort["kind"]>(["gang", "expert"])}
        {...form.choice("kind")}
      />
      <Field label="A word of your own, to pick below" draft={form.field("own")} />
      {lists.map(([key, label, words]) => (
        <Choices
          key={key}
          titled
          label={label}
          choices={worded([...new Set([...words, ...written[key], own.trim()])].filter(Boolean))}
          chosen={written[key]}
          onChoose={(word) => form.field(key).set(toggled(written[key], word).slice(-MOST_OF_EACH))}
        />
      ))}
      <Switch {...form.flag("elite")}>Elite, for a die</Switch>
    </MoveDialog>
  );
}
