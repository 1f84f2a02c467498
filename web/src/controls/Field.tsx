import type { TargetedKeyboardEvent } from "preact";
import type { Draft } from "../link/drafts";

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

function submitOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>) {
  const { form } = event.currentTarget;
  if (form && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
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
  };
  const line = secret ? <input type="password" {...shared} /> : <input {...shared} />;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below
    <label class="field">
      <span class={bare ? "unseen" : undefined}>{label}</span>
      {long ? (
        <textarea rows={2} onKeyDown={lines ? undefined : submitOnEnter} {...shared} />
      ) : (
        line
      )}
    </label>
  );
}
