/** Downtime, a step at a time. */

import { Frame } from "../cards/Card";
import { Button, MoveButton } from "../controls/Button";
import { Choices, signed, toggled } from "../controls/Choices";
import { openDialog } from "../controls/Dialog";
import { Stepper } from "../controls/Stepper";
import { Switch } from "../controls/Switch";
import { absenceOf } from "../crew/Member";
import { useForm } from "../link/drafts";
import {
  characters,
  fundsName,
  isGm,
  isInPlay,
  isMine,
  levelName,
  move,
  part,
  rules,
  tier,
  title,
} from "../link/view";
import type { CharacterView, Downtime, Tier } from "../protocol";
import { ActivityDialog } from "./ActivityDialog";
import { Entanglement } from "./Entanglement";

const STEPS: Downtime["step"][] = ["payoff", "heat", "entanglement", "activities"];

export function Checklist() {
  const [downtime, crew] = [part("downtime"), tier.value];
  if (!downtime || part("session_over")) return null;
  const entangled =
    downtime.step === "entanglement" || downtime.owed + downtime.entanglements.length > 0;
  const gmsTurn = downtime.step !== "activities" || entangled;
  if (part("phase") !== "downtime") {
    const text = "Downtime has steps left. Go back to it before the next job.";
    return gmsTurn && isGm.value ? <p class="note">{text}</p> : null;
  }
  const place = STEPS.indexOf(downtime.step);
  return (
    <Frame
      help="downtime"
      tone="present"
      labels={["Downtime"]}
      whose={gmsTurn ? (isGm.value ? "Your call" : "Waiting on the GM") : "Open to the crew"}
      mine={gmsTurn && isGm.value}
      step={downtime.step}
    >
      {crew && (
        <ol class="steps">
          {STEPS.map((step, each) => (
            <li key={step} aria-current={each === place ? "step" : undefined}>
              {each < place && "✓ "}
              {title(step)}
            </li>
          ))}
        </ol>
      )}
      {crew && move("downtime.payoff") && <Payoff crew={crew} />}
      {crew && move("downtime.heat") && <Heat crew={crew} />}
      {crew && entangled && place >= 2 && <Entanglement crew={crew} downtime={downtime} />}
      {downtime.step === "activities" && (
        <ul class="team">
          {characters.value.filter(isInPlay).map((character) => (
            <Leisure key={character.id} character={character} />
          ))}
        </ul>
      )}
    </Frame>
  );
}

export function Skip() {
  return (
    <MoveButton move={move("downtime.skip")} look="button quiet">
      Skip this step
    </MoveButton>
  );
}

function Payoff({ crew }: { crew: Tier }) {
  const form = useForm(`payoff:${part("jobs_done")}`, {
    coin: 0,
    target_level: crew.level,
    unheard_of: false,
    tithed: false,
    more: 0,
  });
  const { more, ...payoff } = form.values;
  const earned = payoff.unheard_of ? 0 : (crew.rep_for[payoff.target_level] ?? 0);
  const rep = Math.max(earned + more, 0);
  const takes = Object.entries(rules.value.downtime.takes).map(([name, value]) => ({
    value,
    label: `${title(name)} · ${value}`,
  }));
  return (
    <>
      <p class="headline">What did the job pay?</p>
      <Choices label="The take" choices={takes} {...form.choice("coin")} />
      <div class="row steppers">
        <Stepper label={title(fundsName.value)} {...form.step("coin")} />
        <Stepper
          label={`Target's ${levelName.value.toLowerCase()}`}
          most={part("highest_level")}
          {...form.step("target_level")}
        />
        <Stepper label="Rep" value={rep} onChange={(to) => form.field("more").set(to - earned)} />
      </div>
      <div>
        <Switch {...form.flag("unheard_of")}>Nobody learns of it, so it earns no rep</Switch>
        <Switch {...form.flag("tithed")}>{`Pay a boss a tithe of ${crew.tithe}`}</Switch>
      </div>
      <div class="actions">
        <Skip />
        <MoveButton
          move={move("downtime.payoff")}
          args={{ ...payoff, rep: more ? rep : null }}
          look="button primary"
          onDone={form.clear}
        >
          Take {payoff.coin} {fundsName.value} and {rep} rep
        </MoveButton>
      </div>
    </>
  );
}

function Heat({ crew }: { crew: Tier }) {
  const { exposures, heat_factors } = rules.value.downtime;
  const form = useForm(`heat:${part("jobs_done")}`, {
    exposure: Object.keys(exposures)[0] ?? null,
    factors: [] as string[],
    more: 0,
  });
  const { exposure, factors, more } = form.values;
  const parts = [
    exposures[exposure ?? ""],
    crew.heat_of_war,
    ...factors.map((each) => heat_factors[each]),
  ];
  const drawn = parts.reduce<number>((sum, each) => sum + (each ?? 0), 0);
  const heat = Math.max(drawn + more, 0);
  return (
    <>
      <p class="headline">How much noise did it make?</p>
      <Choices<string | null>
        label="Exposure"
        look="tile"
        choices={Object.entries(exposures).map(([value, amount]) => ({
          value,
          label: title(value),
          gloss: `${amount} heat`,
        }))}
        {...form.choice("exposure")}
      />
      <Choices
        label="What adds to it"
        choices={Object.entries(heat_factors).map(([value, amount]) => ({
          value,
          label: `${value} ${signed(amount)}`,
        }))}
        chosen={factors}
        onChoose={(factor) => form.field("factors").set(toggled(factors, factor))}
      />
      {crew.at_war && <p class="dim">Being at war adds {crew.heat_of_war}.</p>}
      <p class="dim">Add any heat that a devil's bargain promised.</p>
      <Stepper label="Heat" value={heat} onChange={(to) => form.field("more").set(to - drawn)} />
      <div class="actions">
        <Skip />
        <MoveButton
          move={move("downtime.heat")}
          args={{ exposure, factors, heat: more ? heat : null }}
          look="button primary"
          onDone={form.clear}
        >
          Take {heat} heat
        </MoveButton>
      </div>
    </>
  );
}

function Leisure({ character }: { character: CharacterView }) {
  const { id, name, means, vice, status, traumas } = character;
  const notes = [
    status === "out" && absenceOf(character),
    means && `${means.activities_left} free`,
    vice && !vice.sated && traumas.length > 0 && `Without their vice: ${traumas.length} stress`,
  ];
  const taking = move("activity.start", id) ?? move("vice.indulge", id);
  return (
    <li class="leisure">
      <div>
        <b dir="auto">{name}</b>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </div>
      {taking && !taking.why && (
        <Button
          look={isMine(character) ? "button" : "link"}
          onClick={() => openDialog(<ActivityDialog who={id} />)}
        >
          An activity for {name}
        </Button>
      )}
      <MoveButton move={move("character.return", id)} look="link" />
    </li>
  );
}
