import type { TargetedKeyboardEvent } from "preact";
import type { Draft } from "../link/drafts";

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

interface FieldProps {
  label: string;
  draft: Pick<Draft<string>, "value" | "set">;
  placeholder?: string;
  /** Grows with its text. In a form, Enter submits and Shift+Enter starts a line. */
  long?: boolean;
  /** Enter always starts a line. */
  lines?: boolean;
  /** A password. */
  secret?: boolean;
  required?: boolean;
  autofocus?: boolean;
  /** The label is for screen readers only. */
  bare?: boolean;
  onFocus?: () => void;
  onBlur?: () => void;
}

// The code of a key that an input method has used. Safari sends it after the composition has ended.
const USED_BY_IME = 229;

function pressed(event: TargetedKeyboardEvent<TextBox>, submits: boolean) {
  const { form } = event.currentTarget;
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.keyCode === USED_BY_IME) event.preventDefault();
  else if (form && submits && !event.shiftKey) {
    event.preventDefault();
    form.querySelector<HTMLButtonElement>("[type=submit]")?.click();
  }
}

/** There is no `maxlength`: it would cut pasted text short, where the server says that it is long. */
export function Field({ label, draft, long, lines, secret, bare, ...rest }: FieldProps) {
  const shared = {
    ...rest,
    dir: "auto" as const,
    autocomplete: "off",
    value: draft.value,
    onInput: (event: { currentTarget: { value: string } }) => draft.set(event.currentTarget.value),
    onKeyDown: (event: TargetedKeyboardEvent<TextBox>) => pressed(event, Boolean(long && !lines)),
  };
  const line = secret ? <input type="password" {...shared} /> : <input {...shared} />;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below
    <label class="field">
      <span class={bare ? "unseen" : undefined}>{label}</span>
      {long ? <textarea rows={2} {...shared} /> : line}
    </label>
  );
}
