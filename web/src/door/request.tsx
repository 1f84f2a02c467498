import { useState } from "preact/hooks";

/** An HTTP request behind a button: whether it is under way, and what went wrong. */
export function useRequest<Args extends unknown[]>(request: (...args: Args) => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [message, setMessage] = useState<string>();
  async function run(...args: Args) {
    setBusy(true);
    setMessage(undefined);
    await request(...args).catch((error: Error) => setMessage(error.message));
    setBusy(false);
  }
  const problem = message && (
    <p class="caution" role="alert">
      {message}
    </p>
  );
  return { run, busy, problem };
}
