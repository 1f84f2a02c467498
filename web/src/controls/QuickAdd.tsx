import { type Draft, useDraft } from "../link/drafts";
import type { Answer } from "../protocol";
import { Button } from "./Button";
import { Field } from "./Field";
import { Form } from "./Form";

interface QuickAddProps {
  label: string;
  action?: string;
  add: (text: string) => Promise<Answer>;
}

/** One line to type and send. It empties at once for the next, and a refusal puts the words back. */
export function QuickAdd({ id, ...rest }: QuickAddProps & { id: string }) {
  return <QuickLine draft={useDraft(id, "")} {...rest} />;
}

export function QuickLine({
  draft,
  label,
  action = "Add",
  add,
}: QuickAddProps & { draft: Draft<string> }) {
  async function submit() {
    const text = draft.value;
    if (!text.trim()) return;
    draft.clear();
    if (!(await add(text)).ok) draft.set([text, draft.value].filter(Boolean).join(" "));
  }
  return (
    <Form look="inline" onSubmit={submit}>
      <Field bare label={label} placeholder={label} draft={draft} />
      {/* A second press finds the box empty, so the same words again were typed again. */}
      <Button submit repeats>
        {action}
      </Button>
    </Form>
  );
}
