import { useRef, useState } from "preact/hooks";

/**
 * A value that the server has yet to confirm. It shows at once, and the next change starts from it.
 * `want` shows a value until the promise of its change has settled.
 */
export function useWanted<T>(confirmed: T) {
  const [wanted, setWanted] = useState<{ value: T }>();
  const changes = useRef(0);
  async function want(value: T, change: unknown) {
    if (!(change instanceof Promise)) return;
    const mine = ++changes.current;
    setWanted({ value });
    await change;
    if (changes.current === mine) setWanted(undefined);
  }
  return [wanted ? wanted.value : confirmed, want] as const;
}
