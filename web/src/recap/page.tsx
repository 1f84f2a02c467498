/** The server draws the recap. This fetches it with a key that the address never holds. */

import { Button } from "../controls/Button";
import { api } from "../link/api";
import { heldKeys } from "../link/keyring";

export async function recapOf(table: string) {
  const asked = new URLSearchParams(location.search);
  const keys = heldKeys(table).filter(({ role }) => role !== "invite");
  const held = keys.find(({ slot }) => slot === asked.get("seat")) ?? keys[0];
  const query = asked.has("session") ? `?session=${Number(asked.get("session"))}` : "";
  try {
    if (!held) throw new Error("Open the table from its link first, in this browser.");
    const html = await api<string>(`/tables/${table}/recap.html${query}`, {
      key: held.key,
      text: true,
    });
    const recap = new DOMParser().parseFromString(html, "text/html");
    document.title = recap.title;
    for (const time of recap.querySelectorAll("time")) {
      time.textContent = new Date(time.dateTime).toLocaleDateString(undefined, {
        dateStyle: "long",
      });
    }
    document.body.append(...recap.body.children);
    return (
      <div class="printing">
        <Button onClick={() => print()}>Print</Button>
      </div>
    );
  } catch (error) {
    return (
      <main class="doorstep">
        <h1>There is no recap to show</h1>
        <p class="lead">{(error as Error).message}</p>
      </main>
    );
  }
}
