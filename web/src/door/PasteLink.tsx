import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";

/** From a phone's home screen there is no address bar, and an iPhone brings no keys along. */
export function PasteLink() {
  const [pasted, setPasted] = useState("");
  const [wrong, setWrong] = useState(false);
  function open() {
    const path = pasted.match(/\/t\/\w+(\?[\w=&-]*)?#[\w-]+/)?.[0];
    setWrong(!path);
    if (path) location.assign(path);
  }
  return (
    <>
      <Form look="inline" onSubmit={open}>
        <Field label="Paste a link to a table" draft={{ value: pasted, set: setPasted }} />
        <Button submit>Open</Button>
      </Form>
      {wrong && (
        <p class="caution" role="alert">
          That is not a whole link. One has “/t/” in it, and ends in “#” and a key.
        </p>
      )}
    </>
  );
}
