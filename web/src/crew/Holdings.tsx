/** What the crew has: its base, and with a tier its claims, upgrades and abilities. */

import { Button } from "../controls/Button";
import { Choices, range, worded } from "../controls/Choices";
import { openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { QuickAdd } from "../controls/QuickAdd";
import { RemoveButton } from "../controls/RemoveButton";
import { SharedText } from "../controls/SharedText";
import { Stepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { useForm } from "../link/drafts";
import { inOrder, isSeated, move, part, rules, standing, tier, title } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import type { Feature } from "../protocol";
import { BASE_ADD } from "../protocol";
import { KeptAbilities } from "../sheet/Playbooks";
import { editOf } from "../writing/edits";
import { description } from "../writing/texts";
import { backToTheCrew } from "./CrewSheet";

const HEADINGS: Record<Feature["kind"], string> = {
  ability: "Abilities",
  upgrade: "Upgrades",
  claim: "Claims",
  feature: "The base",
};
const GIFTS: Record<Feature["gives"], string> = {
  nothing: "It is only words.",
  turf: "The crew needs less rep to rise.",
  vault: "The crew has room for more coin.",
  "stress box": "Everyone has another stress box.",
  "trauma box": "Everyone can take another trauma.",
  mastery: "Xp can buy the top dot of an action.",
  training: "Training on one track gives more xp.",
  synchronized: "Sixes on different rolls of a group action make a critical.",
  "cheaper tier": "The next tier costs less.",
  "safe prison": "Prison brings no trauma.",
  "prison die": "The roll in prison has another die.",
  "shorter sentence": "Sentences are a step shorter.",
};

export function Holdings() {
  const kinds = tier.value ? (Object.keys(HEADINGS) as Feature["kind"][]) : (["feature"] as const);
  const due = part("crew").boxes_due;
  return (
    <>
      {tier.value && due > 0 && (
        <p class="note">
          {due === 1
            ? "An advance has paid for 1 more upgrade box."
            : `An advance has paid for ${due} upgrade boxes. An ability takes two.`}
        </p>
      )}
      {kinds.map((kind) => (
        <Shelf key={kind} kind={kind} />
      ))}
    </>
  );
}

function Shelf({ kind }: { kind: Feature["kind"] }) {
  const held = inOrder(part("base")).filter((each) => !tier.value || each.kind === kind);
  return (
    <section class="stack ruled holdings">
      <h3 class="eyebrow">{HEADINGS[kind]}</h3>
      {held.length === 0 && kind === "feature" && (
        <p class="dim">A workshop, a secret door, a roof with a view.</p>
      )}
      <ul class="list">
        {held.map((feature) => (
          <Holding key={feature.id} feature={feature} />
        ))}
      </ul>
      {isSeated.value &&
        (kind === "feature" ? (
          <QuickAdd id="base" label="A new feature" add={(name) => send("base.add", { name })} />
        ) : (
          <Button look="link" onClick={() => openDialog(<HoldingDialog kind={kind} />)}>
            + {title(kind)}
          </Button>
        ))}
    </section>
  );
}

function Holding({ feature }: { feature: Feature }) {
  const { id, name, damaged, kind, text, gives, track, boxes, marked } = feature;
  const [lose, regain, lost] =
    kind === "feature" ? ["Damage", "Repair", "Damaged"] : ["Suspend", "Restore", "Suspended"];
  const tag = title(`${gives} ${track}`.trim());
  const tagged = gives !== "nothing" && tag.toLowerCase() !== name.trim().toLowerCase();
  const warning = part("holding_warnings")?.[id];
  const change = damaged ? regain : lose;
  const mark = (box: number) =>
    isSeated.value && send("base.mark", { feature: id, marked: box === marked ? box - 1 : box });
  return (
    <li>
      <div>
        <bdi>{name}</bdi> {tagged && <span class="pill">{tag}</span>}{" "}
        {damaged && <span class="pill hurt">{lost}</span>}
        <p class="dim" dir="auto">
          {text}
        </p>
        {warning && <p class="caution">{warning}</p>}
        {boxes > 1 && (
          <div class="rating">
            {range(1, boxes).map((box) => (
              <Button
                key={box}
                look="dot-button"
                label={`${name} ${box}`}
                pressed={box <= marked}
                onClick={() => mark(box)}
              >
                <span class={box <= marked ? "dot filled" : "dot"} />
              </Button>
            ))}
          </div>
        )}
      </div>
      {isSeated.value && (
        <>
          {kind !== "feature" && tier.value && (
            <Button
              look="link"
              label={`Edit ${name}`}
              onClick={() => openDialog(<HoldingDialog kind={kind} feature={feature} />)}
            >
              Edit
            </Button>
          )}
          <Button
            look="link"
            label={`${change} ${name}`}
            onClick={() => send("base.damage", { feature: id, damaged: !damaged })}
          >
            {change}
          </Button>
          <RemoveButton name={name} onRemove={() => send("base.remove", { feature: id })}>
            ✕
          </RemoveButton>
        </>
      )}
    </li>
  );
}

function HoldingDialog({ kind, feature }: { kind: Feature["kind"]; feature?: Feature }) {
  const tracks = Object.keys(standing.value.tracks);
  const form = useForm(`holding:${feature?.id ?? kind}`, {
    name: feature?.name ?? "",
    text: "",
    gives: feature?.gives ?? ("nothing" as Feature["gives"]),
    track: feature?.track || (tracks[0] ?? ""),
    boxes: feature?.boxes ?? 1,
  });
  const edit = feature && editOf(description(["base"], feature));
  function takeUp({ name, text }: { name: string; text: string }) {
    form.fill({ name, text });
    edit?.set(text);
  }
  const usual = rules.value.crew.upgrades;
  return (
    <MoveDialog
      title={`A crew ${kind}`}
      move={move("base.add")}
      args={{ ...form.values, ...edit?.args, kind, feature: feature?.id }}
      drafts={[form]}
      action="Put it on the sheet"
      onDone={backToTheCrew}
    >
      {kind === "upgrade" && (
        <Choices
          titled
          label="The usual ones"
          choices={worded(Object.keys(usual))}
          onChoose={(name) => form.fill({ name, ...usual[name] })}
        />
      )}
      {kind === "ability" && <KeptAbilities crew onChoose={takeUp} />}
      <Field required label="Name" draft={form.field("name")} />
      {edit ? (
        <SharedText text={edit.of} />
      ) : (
        <Field long label="What it does" draft={form.field("text")} />
      )}
      <Choices
        titled
        label="The table counts it as"
        choices={worded(Object.keys(GIFTS) as Feature["gives"][])}
        {...form.choice("gives")}
      />
      <p class="dim">{GIFTS[form.values.gives]}</p>
      {form.values.gives === "training" && (
        <Choices titled label="It trains" choices={worded(tracks)} {...form.choice("track")} />
      )}
      {kind === "upgrade" && (
        <Stepper label="Boxes" {...BASE_ADD.boxes} least={1} {...form.step("boxes")} />
      )}
    </MoveDialog>
  );
}
