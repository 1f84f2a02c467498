import { useDraft } from "../link/drafts";
import type { Answer } from "../protocol";
import { Button } from "./Button";
import { Field } from "./Field";
import { Form } from "./Form";

interface RenameProps {
  /** Names the draft. */
  id: string;
  label: string;
  name: string;
  rename: (name: string) => Promise<Answer>;
}

export function Rename({ id, label, name, rename }: RenameProps) {
  const draft = useDraft(`rename:${id}`, name);
  const save = async () => (await rename(draft.value.trim())).ok && draft.clear();
  return (
    <Form look="inline" onSubmit={save}>
      <Field label={label} draft={draft} />
      <Button submit why={draft.value.trim() === name && "Type a new name first."}>
        Rename
      </Button>
    </Form>
  );
}
