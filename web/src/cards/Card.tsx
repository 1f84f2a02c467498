import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { confirmFirst } from "../controls/Dialog";
import { isolated } from "../controls/direction";
import { Fold } from "../controls/Fold";
import { bringIntoSight, focusOn, isInSight, isTyping } from "../controls/focus";
import { Help } from "../help/Help";
import type { TopicName } from "../help/topics";
import { characterOf, isGm, isMine, isSeated, move, playerOf } from "../link/view";
import type { CharacterView } from "../protocol";
import { type AnyCard, needsMe } from "../table/attention";
import { glossOf } from "../watch/glosses";

// Long enough to notice that a button has changed under your thumb.
const SETTLE_MS = 600;

interface FrameProps {
  tone: "past" | "present" | "hurt";
  labels: (string | false | null | undefined)[];
  whose: string;
  help: TopicName;
  /** It waits on this seat. */
  mine: boolean;
  /** It is about one of this seat's characters, whoever it waits on. */
  own?: boolean;
  /** A card that is `mine` or `own` comes into sight whenever this changes. */
  step?: string;
  corner?: ComponentChildren;
  children?: ComponentChildren;
}

export function Frame(props: FrameProps) {
  const { tone, labels, whose, help, mine, own, step, corner, children } = props;
  const shown = labels.filter(Boolean).join(" · ");
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    // Someone in the middle of another card, or of a sentence, is left where they are.
    const elsewhere = document.activeElement?.closest(".card[data-mine=true]");
    if (!(mine || own) || isTyping() || (elsewhere && elsewhere !== element.current)) return;
    // Nor does a newcomer take the place of a card that is in sight and still needs an answer.
    const waiting = [...document.querySelectorAll(".card[data-mine=true]")];
    if (!own && waiting.some((card) => card !== element.current && isInSight(card))) return;
    bringIntoSight(element.current);
    if (own && document.activeElement?.matches(".main-moves *, .action, .rating .chip")) {
      focusOn(element.current);
    }
  }, [mine, step]);
  return (
    <article
      ref={element}
      class={`card ${tone}`}
      data-mine={mine}
      data-own={own}
      aria-label={shown}
    >
      <header>
        <h2 class="eyebrow">{isolated(shown)}</h2>
        <span class="whose">{whose}</span>
        <Help on={help} />
        {corner}
      </header>
      {children}
    </article>
  );
}

interface CardProps
  extends Pick<FrameProps, "tone" | "labels">,
    Partial<Omit<FrameProps, "tone" | "labels">> {
  card: AnyCard;
}

function whoseMove(card: AnyCard) {
  if (needsMe(card)) return card.waiting_on === "gm" ? "Your call" : "Your move";
  if (card.waiting_on === "gm") return "Waiting on the GM";
  if (card.waiting_on === "crew") return "Waiting on the crew";
  const character = characterOf(card.character);
  return character ? `Waiting on ${playerOf(character)}` : "Open to the crew";
}

function helpFor({ kind, stage }: AnyCard): TopicName {
  if (kind === "action") return stage === "terms" ? "roll" : "consequence";
  return kind === "flashback" || kind === "teamwork" ? kind : "downtime";
}

export function Card({ card, children, ...rest }: CardProps) {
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
  const own = isMine(characterOf(card.character));
  return (
    <Frame
      whose={whoseMove(card)}
      help={helpFor(card)}
      mine={needsMe(card)}
      own={own}
      step={card.stage}
      corner={corner}
      {...rest}
    >
      {children}
      {!isSeated.value && <p class="gloss">{glossOf(card)}</p>}
    </Frame>
  );
}

/** A player's controls: shown to them, tucked away for the GM, and hidden from everyone else. */
export function ForPlayer(props: { of: CharacterView | undefined; children: ComponentChildren }) {
  if (isMine(props.of)) return <>{props.children}</>;
  if (!isGm.value || !props.of) return null;
  return (
    <Fold summary={`Act for ${playerOf(props.of)}, as ${props.of.name}`}>{props.children}</Fold>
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
