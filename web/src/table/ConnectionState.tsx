import { holdUp, online, outbox } from "../link/connection";

export function ConnectionState() {
  const waiting = outbox.letters.value.length;
  const problem = online.value
    ? outbox.delay.value
    : (holdUp.value ?? "The connection dropped. Reconnecting…");
  const kept =
    waiting === 1
      ? "Your move is kept, and will be sent."
      : `Your ${waiting} moves are kept, and will be sent.`;
  const pausing = outbox.letters.value.some(({ command }) => command.name === "safety.pause");
  return (
    <div class="connection" role="status">
      {problem && (
        <p>
          {problem}{" "}
          {pausing ? "The table is not paused yet, so say it aloud too." : waiting > 0 && kept}
        </p>
      )}
    </div>
  );
}
