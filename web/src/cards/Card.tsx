import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { confirmFirst } from "../controls/Dialog";
import { characterOf, isGm, isMine, move, playerOf } from "../link/view";
import type { CharacterView } from "../protocol";
import { type AnyCard, needsMe } from "../table/attention";

// Long enough to notice that a button has changed under your thumb.
const SETTLE_MS = 600;

interface FrameProps {
  tone: "past" | "present" | "hurt";
  labels: (string | false | null | undefined)[];
  whose: string;
  mine: boolean;
  corner?: ComponentChildren;
  children?: ComponentChildren;
}

export function Frame({ tone, labels, whose, mine, corner, children }: FrameProps) {
  const shown = labels.filter(Boolean).join(" · ");
  return (
    <article class={`card ${tone}`} data-mine={mine} aria-label={shown}>
      <header>
        <h2 class="eyebrow">{shown}</h2>
        <span class="whose">{whose}</span>
        {corner}
      </header>
      {children}
    </article>
  );
}

interface CardProps extends Pick<FrameProps, "tone" | "labels" | "children"> {
  card: AnyCard;
}

function whoseMove(card: AnyCard) {
  if (needsMe(card)) return card.waiting_on === "gm" ? "Your call" : "Your move";
  if (card.waiting_on === "gm") return "Waiting on the GM";
  const character = characterOf(card.character);
  return character ? `Waiting on ${playerOf(character)}` : "Open to the crew";
}

export function Card({ card, ...rest }: CardProps) {
  const closing = move("card.close", card.id);
  const detail =
    "It leaves the table for everyone. Nothing more is charged, and nothing is refunded.";
  const corner = closing && (
    <Button
      look="button quiet close"
      label="Close this card"
      onClick={() => confirmFirst("Close this card?", detail, "Close it", () => closing.make())}
    >
      ✕
    </Button>
  );
  return <Frame {...rest} whose={whoseMove(card)} mine={needsMe(card)} corner={corner} />;
}

/** A player's controls: shown to them, tucked away for the GM, and hidden from everyone else. */
export function ForPlayer(props: { of: CharacterView | undefined; children: ComponentChildren }) {
  if (isMine(props.of)) return <>{props.children}</>;
  if (!isGm.value || !props.of) return null;
  return (
    <details class="on-behalf">
      <summary>Act for {playerOf(props.of)}</summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}

/** True for a moment after `terms` change, so that a click meant for the old ones does nothing. */
export function useSettling(terms: unknown) {
  const [settling, setSettling] = useState(false);
  const first = useRef(true);
  useLayoutEffect(() => {
    if (first.current) {
      first.current = false;
      return;
    }
    setSettling(true);
    const timer = setTimeout(() => setSettling(false), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [terms]);
  return settling;
}
