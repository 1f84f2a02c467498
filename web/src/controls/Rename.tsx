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
  const nameWhenBegun = useDraft(`renaming:${id}`, name);
  const typed = draft.value.trim();
  function set(text: string) {
    nameWhenBegun.set(nameWhenBegun.value);
    draft.set(text);
  }
  async function save() {
    if (!(await rename(typed)).ok) return;
    draft.clear();
    nameWhenBegun.clear();
  }
  return (
    <>
      <Form look="inline" onSubmit={save}>
        <Field label={label} draft={{ value: draft.value, set }} />
        <Button submit why={typed === name && "Type a new name first."}>
          Rename
        </Button>
      </Form>
      {name !== nameWhenBegun.value && name !== typed && (
        <p class="caution" role="alert">
          Someone else has renamed it to “<bdi>{name}</bdi>”. Renaming replaces that.
        </p>
      )}
    </>
  );
}
