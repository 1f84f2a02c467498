// Presses each control that has just sent a command a second time, before any answer can come.
// The first time that a control is used, the connection is down for both presses.

function waiting() {
  const key = Object.keys(sessionStorage).find((name) => name.startsWith("ninthbox:outbox:"));
  return JSON.parse(sessionStorage.getItem(key) ?? "[]").map(({ command }) => command);
}

function sentSince(before) {
  return waiting().filter(({ id }) => !before.some((command) => command.id === id));
}

function saysItIsOffline() {
  return document.querySelector(".connection")?.textContent.includes("Reconnecting") ?? false;
}

// Each press of these is one more tick, coin or place. So is each press of a stepper.
const COUNTED = ["clock.tick", "clock.move", "coin.move"];
const used = new Set();
let before = [];
let wasOffline = false;
let repeating = false;

/** Socket.IO closes its connection on `offline`, and the page makes another on `online`. */
function goOffline({ target }) {
  const control = target.closest("button, form");
  const title = target.closest("dialog")?.querySelector("h2")?.textContent;
  const name = [title, control?.className, control?.ariaLabel, control?.textContent].join();
  if (!control || used.has(name)) return;
  used.add(name);
  dispatchEvent(new Event("offline"));
  setTimeout(() => dispatchEvent(new Event("online")));
}

// The page is redrawn between one listener and the next.
function noteState() {
  if (repeating) return;
  before = waiting();
  wasOffline = saysItIsOffline();
}

function pressAgain({ type, target }) {
  const [first] = sentSince(before);
  if (repeating || !first || COUNTED.includes(first.name) || target.closest(".stepper")) return;
  repeating = true;
  // A form is submitted past its button, so that it is not just a busy button that stops it.
  const Again = type === "click" ? MouseEvent : SubmitEvent;
  target.dispatchEvent(new Again(type, { bubbles: true, cancelable: true }));
  repeating = false;
  const ids = sentSince(before).map(({ id }) => id);
  notePressedTwice(first.name, ids, wasOffline && saysItIsOffline());
}

for (const type of ["click", "submit"]) {
  addEventListener(type, goOffline, true);
  addEventListener(type, noteState, true);
  addEventListener(type, pressAgain);
}
