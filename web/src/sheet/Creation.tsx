/** A new character's sheet, a step at a time. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../controls/Button";
import { focusOn } from "../controls/focus";
import { useDraft } from "../link/drafts";
import { part, rules } from "../link/view";
import type { CharacterView } from "../protocol";
import { guided, show } from "../table/place";
import { Abilities } from "./Abilities";
import { Gear } from "./Gear";
import { Playbooks } from "./Playbooks";
import { Ratings } from "./Ratings";
import { Words } from "./Words";

export function Creation({ character }: { character: CharacterView }) {
  const progress = useDraft(`creation:${character.id}`, 0);
  const [place, setPlace] = [progress.value, progress.set];
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.closest(".pane")?.scrollTo(0, 0);
    heading.current?.scrollIntoView({ block: "nearest" });
    focusOn(heading.current);
  }, [place]);
  const { starting_dots, starting_highest } = rules.value.ratings;
  const props = { character, editable: true, guided: true };
  const steps = [
    {
      heading: `What is ${character.name} good at?`,
      advice: `Each dot is a die. Place ${starting_dots}, with at most ${starting_highest} in an action. Spreading them out makes resisting easier.`,
      parts: (
        <>
          {Object.keys(part("playbooks")).length > 0 && <Playbooks character={character} />}
          <Ratings {...props} />
        </>
      ),
    },
    {
      heading: `Who is ${character.name}?`,
      advice: "A few words each. Playing their beliefs, drives and background earns xp.",
      parts: <Words {...props} />,
    },
    {
      heading: "What do they bring?",
      advice: "Make up a special ability with the GM, and list what they carry.",
      parts: (
        <>
          <Abilities {...props} />
          <Gear {...props} />
        </>
      ),
    },
  ];
  const step = steps[place];
  const last = place === steps.length - 1;
  function finish() {
    // Gear that is typed and not yet added is meant too.
    for (const form of heading.current?.parentElement?.querySelectorAll("form") ?? []) {
      form.requestSubmit();
    }
    progress.clear();
    guided.value = undefined;
    show("table");
  }
  return (
    <div class="stack creation">
      <p class="eyebrow">
        Step {place + 1} of {steps.length}
      </p>
      <h2 ref={heading}>{step?.heading}</h2>
      <p class="dim">{step?.advice}</p>
      {step?.parts}
      <footer class="row">
        <p role="status">{place === 0 && `Dots left: ${character.dots_left}`}</p>
        {place > 0 && (
          <Button look="button quiet" onClick={() => setPlace(place - 1)}>
            Back
          </Button>
        )}
        <Button look="button primary" onClick={last ? finish : () => setPlace(place + 1)}>
          {last ? "Ready to play" : "Next"}
        </Button>
      </footer>
    </div>
  );
}
