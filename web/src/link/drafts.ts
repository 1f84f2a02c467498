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

/** A draft with several fields. `field` binds one to a text box, `choice` to a row of choices. */
export function useForm<Whole extends object>(name: string, blank: Whole) {
  const draft = useDraft(name, blank);
  const field = <Key extends keyof Whole>(key: Key) => fieldOf(draft, key, blank[key]);
  return {
    values: { ...blank, ...draft.value },
    clear: draft.clear,
    fill: (values: Partial<Whole>) => draft.set({ ...draft.value, ...values }),
    field,
    choice: <Key extends keyof Whole>(key: Key) => ({
      chosen: field(key).value,
      onChoose: field(key).set,
    }),
    step: <Key extends keyof Whole>(key: Key) => ({
      value: field(key).value,
      onChange: field(key).set,
    }),
    flag: <Key extends keyof Whole>(key: Key) => ({
      on: field(key).value,
      onChange: field(key).set,
    }),
  };
}
