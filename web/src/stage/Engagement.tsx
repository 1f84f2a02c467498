/** How a job opens: everyone's load, the plan, and the engagement roll. */

import { Frame } from "../cards/Card";
import { Button, MoveButton } from "../controls/Button";
import { Choices, signed, toggled, worded } from "../controls/Choices";
import { Field } from "../controls/Field";
import { diceCount, Odds } from "../dice/Odds";
import { useDraft, useForm } from "../link/drafts";
import { characters, move, myCharacters, part, rules } from "../link/view";
import { LoadChoices } from "../sheet/Kit";

export function Engagement() {
  const packing = myCharacters.value.filter(
    ({ kit, status }) => kit && !kit.load && status === "active",
  );
  if (part("phase") !== "job") return null;
  return (
    <>
      {move("job.engage") && <Planning />}
      {packing.map((character) => (
        <Frame
          help="job"
          key={character.id}
          tone="present"
          labels={["Load", character.name]}
          whose="Your move"
          mine
        >
          <p class="dim">Pick how much you carry. Say what it is only when you need it.</p>
          <LoadChoices character={character} />
        </Frame>
      ))}
    </>
  );
}

function Planning() {
  const { plans, factors } = rules.value.engagement;
  const form = useForm(`engagement:${part("job")?.id}`, {
    plan: "",
    detail: "",
    factors: [] as string[],
  });
  const setAside = useDraft(`engagement:${part("job")?.id}:aside`, false);
  const { plan, factors: counted } = form.values;
  const dice = Math.max(
    counted.reduce((sum, each) => sum + (factors[each] ?? 0), part("luck")),
    0,
  );
  const pool = part("fortune")[dice];
  const waiting = characters.value.filter(
    ({ kit, status }) => kit && !kit.load && status === "active",
  );
  if (setAside.value) {
    return (
      <Button look="link" onClick={setAside.clear}>
        Bring back the engagement roll
      </Button>
    );
  }
  // Open cards come first.
  const isNext = Object.keys(part("cards")).length === 0;
  return (
    <Frame help="job" tone="present" labels={["Engagement"]} whose="Your call" mine={isNext}>
      <div class="goal">
        <p class="headline">What is the plan?</p>
        <b class="pool">{diceCount(dice)}</b>
      </div>
      <Choices label="Plan" choices={worded(Object.keys(plans))} {...form.choice("plan")} />
      {plan && (
        <Field
          label={plans[plan] ?? ""}
          placeholder="Or just say it aloud"
          draft={form.field("detail")}
        />
      )}
      <Choices
        label="For and against"
        choices={Object.entries(factors).map(([value, amount]) => ({
          value,
          label: `${value} ${signed(amount)}`,
        }))}
        chosen={counted}
        onChoose={(factor) => form.field("factors").set(toggled(counted, factor))}
      />
      {pool && <Odds pool={pool} />}
      {waiting.length > 0 && (
        <p class="dim">Yet to pick a load: {waiting.map(({ name }) => name).join(", ")}</p>
      )}
      <div class="actions">
        <Button look="button quiet" onClick={() => setAside.set(true)}>
          Play on without it
        </Button>
        <MoveButton
          move={move("job.engage")}
          args={form.values}
          look="button primary"
          why={!plan && "Pick a plan first."}
          onDone={form.clear}
        >
          Roll engagement
        </MoveButton>
      </div>
    </Frame>
  );
}
