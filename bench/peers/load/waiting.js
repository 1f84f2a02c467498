// How long anything is waited for. Only a failing run waits this long.
const PATIENCE_MS = 60_000;
const AT_ONCE = 32;

/** @type {<T>(count: number, make: (number: number) => Promise<T>) => Promise<T[]>} */
export async function inTurns(count, make) {
  const made = [];
  let next = 0;
  async function work() {
    while (next < count) {
      const number = next++;
      made[number] = await make(number);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return made;
}

/** @type {<T>(work: Promise<T>, complaint: () => string, extraMs?: number) => Promise<T>} */
export function patiently(work, complaint, extraMs = 0) {
  const timer = setTimeout(() => {
    throw new Error(complaint());
  }, PATIENCE_MS + extraMs);
  return work.finally(() => clearTimeout(timer));
}
