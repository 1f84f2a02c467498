import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { OpenDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { FilePick } from "../controls/FilePick";
import { Form } from "../controls/Form";
import { Boxes } from "../crew/Stress";
import type { ApiError } from "../link/api";
import type { TableMade } from "../protocol";
import { HeldKeys } from "./HeldKeys";
import { HostPassword, makeTable } from "./making";
import { PasteLink } from "./PasteLink";
import { useRequest } from "./request";

const GAMES = [
  { value: "quick-job", label: "Quick job", gloss: "Light rules, learned in a minute" },
  { value: "forged", label: "Classic", gloss: "Position and effect, heat, vice and a crew" },
];

function enter({ table, keys }: TableMade) {
  location.assign(`/t/${table}#${keys.gm}`);
}

export function Landing() {
  const [name, setName] = useState("");
  const [game, setGame] = useState("quick-job");
  // The file that waits for the host's password.
  const [locked, setLocked] = useState<File>();
  const making = useRequest(async () => {
    setLocked(undefined);
    const body = { name: name.trim() || "Our table", game };
    enter(await makeTable("/tables", body));
  });
  const importing = useRequest(async (file: File) => {
    try {
      enter(await makeTable("/tables/import", file));
    } catch (error) {
      setLocked(locked || (error as ApiError).status === 401 ? file : undefined);
      throw error;
    }
  });
  return (
    <main class="doorstep landing">
      <Boxes boxes={9} marked={7} promised={2} />
      <h1>Ninth Box</h1>
      <p class="lead">
        A live table for Forged in the Dark games. Call a flashback, hear its price, and roll where
        everyone can see. No accounts: just send a link.
      </p>
      <HeldKeys heading="Your tables" />
      <Form look="panel stack" onSubmit={making.run}>
        <Field
          label="Name your crew or campaign"
          placeholder="The Salt Jackals"
          draft={{ value: name, set: setName }}
        />
        <Choices label="Game" look="tile" choices={GAMES} chosen={game} onChoose={setGame} />
        {!locked && <HostPassword />}
        <Button submit look="button primary" busy={making.busy}>
          Make a table
        </Button>
        {making.problem}
      </Form>
      <a class="panel past sample-link" href="/sample">
        <b>Try a sample job</b>
        <span>Be the GM and a player, side by side. A flashback takes a minute.</span>
      </a>
      <PasteLink />
      <FilePick accept=".ninthbox" busy={importing.busy} onFile={importing.run}>
        Import an exported campaign
      </FilePick>
      {importing.problem}
      {locked && (
        <Form look="panel stack" onSubmit={() => importing.run(locked)}>
          <HostPassword focused />
          <Button submit look="button primary" busy={importing.busy}>
            Import {locked.name}
          </Button>
        </Form>
      )}
      <OpenDialog />
    </main>
  );
}
