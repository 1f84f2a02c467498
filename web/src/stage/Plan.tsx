import { inOrder, part, title } from "../link/view";
import type { Pin } from "../protocol";

function details(pin: Pin) {
  const price = pin.cost ? `${pin.cost} stress` : "free";
  const open = Object.values(part("cards")).some(
    (card) => card.kind === "action" && card.flashback === pin.id,
  );
  const unrolled = open ? "not rolled yet" : "never rolled";
  const result = pin.outcome ? title(pin.outcome) : pin.roll === "action" && unrolled;
  return [pin.when, pin.who, price, result].filter(Boolean).join(" · ");
}

/** What this job's flashbacks have established. */
export function Plan() {
  const pins = inOrder(part("plan"));
  if (pins.length === 0) return null;
  return (
    <section class="plan">
      <h2 class="eyebrow">The plan, as it turns out</h2>
      <ol>
        {pins.map((pin) => (
          <li key={pin.id} data-outcome={pin.outcome}>
            <p dir="auto" title={pin.setup}>
              {pin.setup}
            </p>
            <small>{details(pin)}</small>
          </li>
        ))}
        <li class="now">
          <p dir="auto">{part("job")?.name || "The job"}</p>
          <small>Now</small>
        </li>
      </ol>
    </section>
  );
}
