import { render } from "preact";
import { keepFocus } from "./controls/focus";
import { Door } from "./door/Door";
import { Landing } from "./door/Landing";
import { Sample } from "./door/Sample";
import { section, table } from "./link/address";
import { overlayOf } from "./overlay/Overlay";
import { recapOf } from "./recap/page";

async function page() {
  if (section === "t" && table) return <Door table={table} />;
  if (section === "overlay" && table) return overlayOf(table);
  if (section === "recap" && table) return recapOf(table);
  return section === "sample" ? <Sample /> : <Landing />;
}

// A link to the table that is already open differs only in its key, so the browser loads nothing.
addEventListener("hashchange", () => location.reload());

keepFocus();
page().then((shown) => render(shown, document.getElementById("app") as HTMLElement));
