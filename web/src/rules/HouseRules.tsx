/** The GM's screen for changing the rules. It is loaded on demand. */

import { useState } from "preact/hooks";
import { Button, Caution } from "../controls/Button";
import { closeAfter, Dialog } from "../controls/Dialog";
import { FilePick, saveAs } from "../controls/FilePick";
import { toast } from "../controls/Toasts";
import type { ApiError } from "../link/api";
import { ask, send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { move, rules } from "../link/view";
import type { Answer, Ruleset } from "../protocol";
import { Editor } from "./Editor";
import { type Edits, edited } from "./edits";

/** Rules from the screen, or a file's bytes. Only the server reads those. */
type Given = Ruleset | Blob;

async function submit(given: Given, confirm: boolean): Promise<Answer> {
  if (!(given instanceof Blob)) {
    return send("rules.set", { rules: { ...given }, confirm }, { offer: "rules.set", quiet: true });
  }
  return ask<Answer>(`/rules.toml?confirm=${confirm}`, { body: given }).catch(
    ({ status, message }: ApiError) => ({
      ok: false,
      code: status === 409 ? "refused" : "invalid",
      message,
    }),
  );
}

export function HouseRulesDialog() {
  const draft = useDraft<Edits>("rules:edits", {});
  // Edits from an earlier visit count only once the GM has asked for them.
  const [inHand, setInHand] = useState(false);
  const edits = inHand ? draft.value : {};
  const shown = edited(rules.value, edits);
  const [refused, setRefused] = useState<{ answer: Answer; given: Given }>();
  const setting = move("rules.set");
  const [sending, setSending] = useState(false);
  async function adopt(given: Given, confirm = false) {
    setSending(true);
    const sent = submit(given, confirm).finally(() => setSending(false));
    if (await closeAfter(sent)) draft.clear();
    else setRefused({ answer: await sent, given });
  }
  function edit(next: Edits) {
    setRefused(undefined);
    setInHand(true);
    draft.set(next);
  }
  const download = () =>
    ask<string>("/rules.toml", { text: true }).then(
      (text) => saveAs(`${rules.value.name}.toml`, text),
      (error: Error) => toast(error.message),
    );
  return (
    <Dialog title="House rules">
      {!inHand && Object.keys(draft.value).length > 0 && (
        <div class="row">
          <p class="dim">These are the rules in play. Your last edits were not adopted.</p>
          <Button onClick={() => setInHand(true)}>Bring my edits back</Button>
        </div>
      )}
      <Editor rules={shown} onChange={(path, value) => edit({ ...edits, [path]: value })} />
      <p class="dim">The file has every other number and list.</p>
      <Button onClick={download}>Download the rules in play</Button>
      <FilePick
        accept=".toml"
        busy={sending}
        onFile={async (file) => adopt(new Blob([await file.arrayBuffer()]))}
      >
        Or drop a ruleset's file here
      </FilePick>
      <Caution move={setting} />
      {refused && (
        <p class="caution" role="alert" ref={(box) => box?.scrollIntoView({ block: "center" })}>
          {refused.answer.message}
        </p>
      )}
      <div class="actions">
        <Button look="button quiet" onClick={() => edit({})}>
          Undo my edits
        </Button>
        {refused?.answer.code === "refused" && !setting?.why ? (
          <Button look="button primary" onClick={() => adopt(refused.given, true)}>
            Change the sheets, and adopt them
          </Button>
        ) : (
          <Button
            look="button primary"
            why={setting?.why}
            busy={setting?.busy}
            onClick={() => adopt(shown)}
          >
            Adopt these rules
          </Button>
        )}
      </div>
    </Dialog>
  );
}
