/** The GM's side of a flashback. */

import { useState } from "preact/hooks";
import { Button, Caution, MoveButton } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { Stepper } from "../controls/Stepper";
import { fortuneChoices, statChoices } from "../dice/stats";
import { useDraft } from "../link/drafts";
import { move, rules, standing, tier } from "../link/view";
import type { CharacterView, FlashbackView, RulingView } from "../protocol";

const ROLLS: Choice<RulingView["roll"]>[] = [
  { value: "none", label: "No roll", gloss: "It just happened", shortcut: "N" },
  { value: "fortune", label: "Fortune", gloss: "How good is it?", shortcut: "F" },
  { value: "action", label: "Action", gloss: "It could have failed", shortcut: "A" },
];

interface RulingProps {
  card: FlashbackView;
  caller: CharacterView;
}

export function Ruling({ card, caller }: RulingProps) {
  // A choice of panel lasts only as long as the revision on which it was made.
  const [opened, setOpened] = useState<{ panel: string; revision: number }>();
  const usual = card.stage === "asked" ? "price" : "none";
  const panel = opened?.revision === card.revision ? opened.panel : usual;
  const open = (next: string) => setOpened({ panel: next, revision: card.revision });
  const turnDown = move("flashback.decline", card.id) && (
    <Button look="button quiet" shortcut="T" onClick={() => open("decline")}>
      Turn down
    </Button>
  );

  if (panel === "decline") return <TurnDown card={card} onBack={() => open(usual)} />;
  if (panel === "price") return <Pricing card={card} caller={caller} turnDown={turnDown} />;
  return (
    <>
      {card.ruling && (
        <Caution move={{ warning: card.prices[card.ruling.cost]?.warning ?? undefined }} />
      )}
      <div class="actions">
        {turnDown}
        <Button onClick={() => open("price")}>
          {card.ruling ? "Revise the price" : "Price it after all"}
        </Button>
      </div>
    </>
  );
}

function Pricing({ card, caller, turnDown }: RulingProps & { turnDown: preact.ComponentChild }) {
  const [cost, setCost] = useState(card.ruling?.cost ?? null);
  const [roll, setRoll] = useState(card.ruling?.roll ?? "none");
  const [stat, setStat] = useState(card.ruling?.stat ?? null);
  const stats =
    roll === "action"
      ? [{ value: null, label: "Player's pick" }, ...statChoices(caller.actions)]
      : fortuneChoices(caller);
  const [listed, dearest] = [card.prices.length - 1, standing.value.dearest_flashback];
  const picked = stats.some(({ value }) => value === stat) ? stat : null;
  return (
    <>
      <Choices<number | null>
        label="Price"
        look="tile"
        choices={card.prices.map(({ cost, gloss }) => ({
          value: cost,
          label: `${cost} stress`,
          gloss,
          shortcut: String(cost),
        }))}
        chosen={cost === null ? null : Math.min(cost, listed)}
        onChoose={setCost}
      />
      {cost !== null && cost >= listed && dearest > listed && (
        <Stepper label="Stress" value={cost} least={listed} most={dearest} onChange={setCost} />
      )}
      <Choices label="Roll" look="tile" choices={ROLLS} chosen={roll} onChoose={setRoll} />
      {roll !== "none" && (
        <Choices label="Stat" choices={stats} chosen={picked} onChoose={setStat} />
      )}
      {cost !== null && <Caution move={{ warning: card.prices[cost]?.warning ?? undefined }} />}
      <div class="actions">
        {turnDown}
        {tier.value && (
          <MoveButton
            move={move("flashback.rule", card.id)}
            args={{ cost: 0, roll: "none", downtime: true }}
            look="button quiet"
          >
            It is a downtime activity
          </MoveButton>
        )}
        <MoveButton
          move={move("flashback.rule", card.id)}
          args={{ cost: cost ?? 0, roll, stat: picked }}
          look="button primary"
          shortcut="Enter"
          why={cost === null && "Pick a price first."}
        >
          {card.ruling ? "Name the new price" : "Name the price"}
        </MoveButton>
      </div>
    </>
  );
}

function TurnDown({ card, onBack }: { card: FlashbackView; onBack: () => void }) {
  const own = useDraft(`objection:${card.id}`, "");
  const declining = move("flashback.decline", card.id);
  const decline = async (reason: string) => (await declining?.make({ reason })) && own.clear();
  return (
    <Form onSubmit={() => decline(own.value)}>
      <Choices
        titled
        label="Turn it down because"
        look="tile"
        choices={rules.value.flashback.objections.map((value) => ({ value, label: value }))}
        busy={declining?.busy}
        onChoose={decline}
      />
      <Field label="Or in your own words" draft={own} />
      <div class="actions">
        <Button look="button quiet" onClick={onBack}>
          Back
        </Button>
        <Button submit busy={declining?.busy}>
          Turn it down
        </Button>
      </div>
    </Form>
  );
}
