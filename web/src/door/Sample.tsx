import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { Form } from "../controls/Form";
import { inTab } from "../link/storage";
import type { TableMade } from "../protocol";
import { HostPassword, makeTable } from "./making";
import { useRequest } from "./request";

const SEATS = [
  { value: "player", label: "The player's seat" },
  { value: "gm", label: "The GM's seat" },
];

/** One sample table, seen from two seats at once. A narrow screen shows one at a time. */
export function Sample() {
  const [made, setMade] = useState(inTab.get<TableMade>("sample"));
  const [front, setFront] = useState("player");
  const dealing = useRequest(async () => {
    const table = await makeTable("/tables/sample", {});
    inTab.set("sample", table);
    setMade(table);
  });
  useEffect(() => void (made || dealing.run()), []);
  return (
    <main class="sample">
      <header>
        <h1>
          <a href="/">Ninth Box</a>
        </h1>
        <p>
          As the player, press <b>Flash back</b> and say what you set up. As the GM, name its price.
          Then pay it. <span class="dim">A sample goes after two weeks, unless you rename it.</span>
        </p>
        {made ? (
          <Choices label="Seat" look="segment" choices={SEATS} chosen={front} onChoose={setFront} />
        ) : (
          <Form onSubmit={dealing.run}>
            <HostPassword />
          </Form>
        )}
        <Button
          look={made ? "button quiet" : "button primary"}
          busy={dealing.busy}
          onClick={dealing.run}
        >
          {made ? "Start over" : "Start"}
        </Button>
        {dealing.problem}
      </header>
      {made &&
        SEATS.map(({ value, label }) => (
          <section key={made.table + value} class={value} data-front={value === front}>
            <h2 class="eyebrow">{label}</h2>
            <iframe title={label} src={`/t/${made.table}#${made.keys[value]}`} />
          </section>
        ))}
    </main>
  );
}
