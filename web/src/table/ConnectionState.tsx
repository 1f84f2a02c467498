import { online, outbox } from "../link/connection";

export function ConnectionState() {
  const waiting = outbox.letters.value.length;
  const problem = online.value ? outbox.delay.value : "The connection dropped. Reconnecting…";
  const kept =
    waiting === 1
      ? "Your move is kept, and will be sent."
      : `Your ${waiting} moves are kept, and will be sent.`;
  return (
    <div class="connection" role="status">
      {problem && (
        <p>
          {problem} {waiting > 0 && kept}
        </p>
      )}
    </div>
  );
}
