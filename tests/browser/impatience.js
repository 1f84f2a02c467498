// Presses each control that has just sent a command a second time, before any answer can come.

function waiting() {
  const key = Object.keys(sessionStorage).find((name) => name.startsWith("ninthbox:outbox:"));
  return JSON.parse(sessionStorage.getItem(key) ?? "[]").map(({ command }) => command);
}

function sentSince(before) {
  return waiting().filter(({ id }) => !before.some((command) => command.id === id));
}

// Each press of these is one more tick, coin or place. So is each press of a stepper.
const COUNTED = ["clock.tick", "clock.move", "coin.move"];
let before = [];
let repeating = false;

function noteWaiting() {
  before = waiting();
}

function pressAgain({ type, target }) {
  const [first] = sentSince(before);
  if (repeating || !first || COUNTED.includes(first.name) || target.closest(".stepper")) return;
  const once = waiting();
  repeating = true;
  // A form is submitted past its button, so that it is not just a busy button that stops it.
  const Again = type === "click" ? MouseEvent : SubmitEvent;
  target.dispatchEvent(new Again(type, { bubbles: true, cancelable: true }));
  repeating = false;
  notePressedTwice(first.name, sentSince(once).length > 0);
}

for (const type of ["click", "submit"]) {
  addEventListener(type, noteWaiting, true);
  addEventListener(type, pressAgain);
}
