/** The GM's screen for changing the rules. It is loaded on demand. */

import { useState } from "preact/hooks";
import { Button, Caution } from "../controls/Button";
import { closeAfter, Dialog } from "../controls/Dialog";
import { FilePick, saveAs } from "../controls/FilePick";
import { toast } from "../controls/Toasts";
import { ask, send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { move, rules } from "../link/view";
import type { Answer, Commands } from "../protocol";
import { Editor } from "./Editor";
import { type Edits, edited } from "./edits";

type Given = Commands["rules.set"];

export function HouseRulesDialog() {
  const draft = useDraft<Edits>("rules:edits", {});
  // Edits from an earlier visit count only once the GM has asked for them.
  const [inHand, setInHand] = useState(false);
  const edits = inHand ? draft.value : {};
  const shown = edited(rules.value, edits);
  const [refused, setRefused] = useState<{ answer: Answer; given: Given }>();
  const setting = move("rules.set");
  async function adopt(given: Given) {
    const sent = send("rules.set", given, { offer: "rules.set", quiet: true });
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
        <Button look="button quiet" onClick={() => edit({})}>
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
            onClick={() => adopt({ rules: shown })}
          >
            Adopt these rules
          </Button>
        )}
      </div>
    </Dialog>
  );
}
