/** The control that is being pressed. A command that is sent meanwhile is taken to come from it. */

export interface Press {
  /** What the control said, after the title of its dialog. It names the move while that waits. */
  labels: string[];
  /** Each press is an intention of its own, as on a counter. */
  repeats?: boolean;
}

let current: Press | undefined;

export function notePress(press: Press) {
  current = press;
  // A form is submitted after its button's click has been handled, but in the same task.
  setTimeout(() => {
    if (current === press) current = undefined;
  });
}

export function currentPress() {
  return current;
}

export function labelsOf(control: Element) {
  const words = [...control.childNodes].filter((part) => part.nodeName !== "SMALL");
  const label = control.getAttribute("aria-label") ?? words.map((x) => x.textContent).join("");
  const title = control.closest("dialog")?.querySelector("h2")?.textContent;
  return title ? [title, label] : [label];
}
