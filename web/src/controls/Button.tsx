import type { ComponentChildren } from "preact";
import type { Move } from "../link/view";
import type { Commands } from "../protocol";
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
  onClick?: () => unknown;
  children: ComponentChildren;
}

export function Button({ look = "button", why, busy, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type={rest.submit ? "submit" : "button"}
      class={look}
      aria-disabled={Boolean(why || busy) || undefined}
      aria-busy={busy || undefined}
      aria-pressed={rest.pressed}
      aria-label={rest.label}
      title={why || undefined}
      onClick={(event) => {
        if (why || busy) event.preventDefault();
        if (why) toast(why);
        else if (!busy) onClick?.();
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
      {children ?? move.label}
    </Button>
  );
}

/** What to read before pressing a move's button: its warning, or why it cannot be made. */
export function Caution({ move }: { move: Pick<Move, "why" | "warning"> | undefined }) {
  const text = move?.why ?? move?.warning;
  return text ? <p class="caution">{text}</p> : null;
}
