import { useState } from "preact/hooks";

/** An HTTP request behind a button: whether it is under way, and what went wrong. */
export function useRequest(request: () => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [message, setMessage] = useState<string>();
  async function run() {
    setBusy(true);
    setMessage(undefined);
    await request().catch((error: Error) => setMessage(error.message));
    setBusy(false);
  }
  const problem = message && (
    <p class="caution" role="alert">
      {message}
    </p>
  );
  return { run, busy, problem };
}
