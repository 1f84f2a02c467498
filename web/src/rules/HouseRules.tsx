/** The GM's screen for changing the rules. It is loaded on demand. */

import { useState } from "preact/hooks";
import { Button, Caution } from "../controls/Button";
import { closeAfter, Dialog } from "../controls/Dialog";
import { FilePick, saveAs } from "../controls/FilePick";
import { toast } from "../controls/Toasts";
import { ask, send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { move, rules } from "../link/view";
import type { Answer, Commands, Ruleset } from "../protocol";
import { Editor } from "./Editor";

type Given = Commands["rules.set"];

export function HouseRulesDialog() {
  const draft = useDraft<Ruleset>("rules", rules.value);
  const [refused, setRefused] = useState<{ answer: Answer; given: Given }>();
  const setting = move("rules.set");
  async function adopt(given: Given) {
    const sent = send("rules.set", given, { offer: "rules.set", quiet: true });
    if (await closeAfter(sent)) draft.clear();
    else setRefused({ answer: await sent, given });
  }
  function edit(next: Ruleset) {
    setRefused(undefined);
    draft.set(next);
  }
  const download = () =>
    ask<string>("/rules.toml", { text: true }).then(
      (text) => saveAs(`${rules.value.name}.toml`, text),
      (error: Error) => toast(error.message),
    );
  return (
    <Dialog title="House rules">
      <Editor rules={draft.value} onChange={edit} />
      <p class="dim">The file has every other number and list.</p>
      <Button onClick={download}>Download the rules in play</Button>
      <FilePick
        accept=".toml"
        busy={setting?.busy}
        onFile={async (file) => adopt({ toml: await file.text() })}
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
        <Button look="button quiet" onClick={draft.clear}>
          Undo my edits
        </Button>
        {refused?.answer.code === "refused" && !setting?.why ? (
          <Button look="button primary" onClick={() => adopt({ ...refused.given, confirm: true })}>
            Change the sheets, and adopt them
          </Button>
        ) : (
          <Button
            look="button primary"
            why={setting?.why}
            busy={setting?.busy}
            onClick={() => adopt({ rules: { ...draft.value } })}
          >
            Adopt these rules
          </Button>
        )}
      </div>
    </Dialog>
  );
}
