/** Position and effect, in a game that has them. */

import { runningClocks } from "../clocks/Clocks";
import { MoveButton } from "../controls/Button";
import { type Choice, Choices, named } from "../controls/Choices";
import { isolated } from "../controls/direction";
import { Fold } from "../controls/Fold";
import { Stepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { inOrder, move, part, rules, title } from "../link/view";
import type { ActionRollView, Commands, Footing } from "../protocol";
import { ACTION_ANGLE } from "../protocol";

const POSITIONS: ActionRollView["position"][] = ["bad", "even", "good"];
const SET_UPS: Choice<Footing["sets_up"]>[] = [
  { value: null, label: "Nothing" },
  { value: "effect", label: "More effect" },
  { value: "position", label: "A better position" },
];

interface FootingProps {
  card: ActionRollView;
  footing: Footing;
}

export function Stance({ footing }: { footing: Footing }) {
  const { positions, effects } = rules.value.ladders;
  const clock = part("clocks")[footing.progress ?? ""];
  const notes = [
    clock && `A success ticks ${clock.name} by ${effects[footing.effect]?.ticks}.`,
    footing.sets_up && "It is a set-up.",
    footing.follows && "It follows a set-up.",
  ];
  return (
    <div class="stance" data-position={footing.position}>
      <p>
        <small>Position</small> <b>{title(positions[footing.position]?.name ?? "")}</b>
      </p>
      <p>
        <small>Effect</small> <b>{title(effects[footing.effect]?.name ?? "")}</b>
      </p>
      <p class="dim">{notes.filter(Boolean).join(" ")}</p>
    </div>
  );
}

export function Assessing({ card, footing }: FootingProps) {
  if (!move("action.assess", card.id)) return null;
  const { positions, effects } = rules.value.ladders;
  const assess = (values: Omit<Commands["action.assess"], "card">) =>
    send("action.assess", { card: card.id, ...values });
  return (
    <div class="row">
      <Choices
        label="Position"
        look="segment"
        choices={POSITIONS.map((value, place) => ({
          value,
          label: title(positions[place]?.name ?? ""),
        }))}
        chosen={card.position}
        onChoose={(position) => assess({ position })}
      />
      <Choices
        label="Effect"
        look="segment"
        choices={effects.map(({ name }, value) => ({ value, label: title(name) }))}
        chosen={footing.assessed_effect}
        onChoose={(effect) => assess({ effect })}
      />
    </div>
  );
}

function setterOf(card: ActionRollView) {
  return (values: Omit<Commands["action.angle"], "card">) =>
    send("action.angle", { card: card.id, ...values });
}

export function WaitingSetups({ card, footing }: FootingProps) {
  const setups = inOrder(part("setups"));
  if (setups.length === 0 || !move("action.angle", card.id)) return null;
  const followed = setups.filter(({ boon }) => boon === footing.follows).map(({ id }) => id);
  return (
    <Choices
      titled
      label="Follow through on a set-up"
      choices={setups.map(({ id, who, boon }) => ({
        value: id,
        label: isolated(`${who}'s set-up, for ${boon}`),
      }))}
      chosen={followed}
      onChoose={(follows) =>
        setterOf(card)(followed.includes(follows) ? { clear: "follows" } : { follows })
      }
    />
  );
}

export function Angles({ card, footing }: FootingProps) {
  const trading = move("action.trade", card.id);
  if (!trading) return null;
  const set = setterOf(card);
  const clocks = runningClocks.value.filter(({ visibility }) => visibility === "public");
  return (
    <Fold summary="Trade, other dice, set up or tick a clock">
      <div class="chips">
        <MoveButton
          move={trading}
          args={{ gain: "effect" }}
          why={footing.barred_trades.effect}
          look="chip"
        >
          Trade position for effect
        </MoveButton>
        <MoveButton
          move={trading}
          args={{ gain: "position" }}
          why={footing.barred_trades.position}
          look="chip"
        >
          Trade effect for position
        </MoveButton>
      </div>
      <Stepper
        label="Other dice"
        value={footing.bonus_dice}
        {...ACTION_ANGLE.bonus_dice}
        onChange={(bonus_dice) => set({ bonus_dice })}
      />
      <Choices
        titled
        label="It sets a crewmate up for"
        choices={SET_UPS}
        chosen={footing.sets_up}
        onChoose={(sets_up) => set({ sets_up })}
      />
      {clocks.length > 0 && (
        <Choices
          titled
          label="A success ticks"
          choices={named(clocks)}
          chosen={footing.progress ?? ""}
          onChoose={(progress) =>
            set(progress === footing.progress ? { clear: "progress" } : { progress })
          }
        />
      )}
    </Fold>
  );
}
