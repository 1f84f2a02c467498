import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { labelsOf, notePress } from "../link/press";
import type { Move } from "../link/view";
import type { Commands } from "../protocol";
import { isolated } from "./direction";
import { toast } from "./Toasts";

interface ButtonProps {
  /** Class names, such as `button primary`, `chip` or `tile`. */
  look?: string;
  /** Disables the button. A tap then says this. */
  why?: string | false;
  busy?: boolean;
  pressed?: boolean;
  label?: string;
  submit?: boolean;
  /** The key that presses it, while its card is the one in hand. */
  shortcut?: string;
  /** Each click counts, as on a counter: in a quick run, and while the last is still waiting. */
  repeats?: boolean;
  onClick?: () => unknown;
  children: ComponentChildren;
}

/** True around buttons that are all busy, such as those of a dialog whose move is waiting. */
export const AllBusy = createContext(false);

const DOUBLE_TAP = { ms: 350, px: 16 };
let lastClick: MouseEvent | undefined;

/** The second half of a double click. It may land on whatever took the first button's place. */
function isEcho(click: MouseEvent) {
  const last = lastClick;
  lastClick = click;
  if (click.detail > 1) return true;
  // Safari does not count taps.
  return (
    last !== undefined &&
    (click as PointerEvent).pointerType === "touch" &&
    click.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(click.x - last.x, click.y - last.y) < DOUBLE_TAP.px
  );
}

export function Button({ look = "button", why, onClick, ...rest }: ButtonProps) {
  const busy = useContext(AllBusy) || rest.busy;
  return (
    <button
      type={rest.submit ? "submit" : "button"}
      class={look}
      aria-disabled={Boolean(why || busy) || undefined}
      aria-busy={busy || undefined}
      aria-pressed={rest.pressed}
      aria-label={rest.label}
      aria-keyshortcuts={rest.shortcut}
      title={why || undefined}
      onClick={(event) => {
        const ignored = (isEcho(event) && !rest.repeats) || busy;
        if (why || ignored) event.preventDefault();
        if (why) toast(why);
        if (why || ignored) return;
        notePress({ labels: labelsOf(event.currentTarget), repeats: rest.repeats });
        onClick?.();
      }}
    >
      {rest.children}
    </button>
  );
}

interface MoveButtonProps<Name extends keyof Commands> extends Partial<ButtonProps> {
  move: Move<Name> | undefined;
  args?: Partial<Commands[Name]>;
  onDone?: () => void;
}

/** A button for an offer: absent when there is none, and disabled when the offer says why not. */
export function MoveButton<Name extends keyof Commands>(props: MoveButtonProps<Name>) {
  const { move, args, onDone, children, why, busy, ...rest } = props;
  if (!move) return null;
  return (
    <Button
      onClick={async () => (await move.make(args)) && onDone?.()}
      {...rest}
      why={move.why ?? why}
      busy={move.busy || busy}
    >
      {children ?? isolated(move.label ?? "")}
    </Button>
  );
}

/** What to read before pressing a move's button: its warning, or why it cannot be made. */
export function Caution({ move }: { move: Pick<Move, "why" | "warning"> | undefined }) {
  const text = move?.why ?? move?.warning;
  return text ? <p class="caution">{isolated(text)}</p> : null;
}
