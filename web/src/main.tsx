import { render } from "preact";
import { keepFocus } from "./controls/focus";
import { Door } from "./door/Door";
import { Landing } from "./door/Landing";
import { Sample } from "./door/Sample";

function Page() {
  const [, section, table] = location.pathname.split("/");
  if (section === "t" && table) return <Door table={table} />;
  return section === "sample" ? <Sample /> : <Landing />;
}

// A link to the table that is already open differs only in its key, so the browser loads nothing.
addEventListener("hashchange", () => location.reload());

keepFocus();
render(<Page />, document.getElementById("app") as HTMLElement);
