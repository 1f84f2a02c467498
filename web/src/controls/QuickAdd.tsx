import { useDraft } from "../link/drafts";
import type { Answer } from "../protocol";
import { Button } from "./Button";
import { Field } from "./Field";
import { Form } from "./Form";

interface QuickAddProps {
  /** Names the draft. */
  id: string;
  label: string;
  action?: string;
  add: (text: string) => Promise<Answer>;
}

/** One line to type and send. It empties at once for the next, and a refusal puts the words back. */
export function QuickAdd({ id, label, action = "Add", add }: QuickAddProps) {
  const draft = useDraft(id, "");
  async function submit() {
    const text = draft.value;
    if (!text.trim()) return;
    draft.clear();
    if (!(await add(text)).ok) draft.set([text, draft.value].filter(Boolean).join(" "));
  }
  return (
    <Form look="inline" onSubmit={submit}>
      <Field bare label={label} placeholder={label} draft={draft} />
      <Button submit>{action}</Button>
    </Form>
  );
}
