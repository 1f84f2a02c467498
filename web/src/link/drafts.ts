import { useMemo, useReducer } from "preact/hooks";
import { held } from "./connection";
import { inBrowser } from "./storage";

export interface Draft<T> {
  readonly value: T;
  set(value: T): void;
  clear(): void;
}

/** Something half-written. It outlives other people's moves, a reconnect and a reload. */
export function useDraft<T>(name: string, blank: T): Draft<T> {
  const key = `draft:${held.table}:${held.slot}:${name}`;
  const kept = useMemo(() => ({ value: inBrowser.get<T>(key) }), [key]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  function keep(value: T | undefined) {
    kept.value = value;
    inBrowser.set(key, value);
    redraw();
  }
  return {
    get value() {
      return kept.value ?? blank;
    },
    set: keep,
    clear: () => keep(undefined),
  };
}

/** One field of a draft, as a draft of its own. */
export function fieldOf<Whole, Key extends keyof Whole>(
  draft: Draft<Whole>,
  key: Key,
  blank: Whole[Key],
): Draft<Whole[Key]> {
  const set = (value: Whole[Key]) => draft.set({ ...draft.value, [key]: value });
  return {
    get value() {
      return draft.value[key];
    },
    set,
    clear: () => set(blank),
  };
}
