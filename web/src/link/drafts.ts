import { getIn } from "immutable-json-patch";
import { held, latestView } from "./connection";
import { readDraft, writeDraft } from "./draftStore";
import { inBrowser } from "./storage";

export interface Draft<T> {
  readonly value: T;
  set(value: T): void;
  clear(): void;
}

const shelf = ({ table, slot } = held) => `draft:${table}:${slot}:`;

/** Something half-written. It outlives other people's moves, a reconnect and a reload. */
export function draftNamed<T>(name: string, blank: T): Draft<T> & { key: string } {
  const key = shelf() + name;
  return {
    key,
    get value() {
      return (readDraft(key) as T | undefined) ?? blank;
    },
    set: (value) => writeDraft(key, value),
    clear: () => writeDraft(key, undefined),
  };
}

export const useDraft = draftNamed;

export function keptDrafts() {
  return inBrowser.keys(shelf()).map(readDraft);
}

/** Anything that a GM began may be a secret, but for their chat and edits of what is still shown. */
export function forgetGmDrafts(former: typeof held) {
  for (const key of inBrowser.keys(shelf(former))) {
    const path = inBrowser.get<{ of?: { path: string[] } }>(key)?.of?.path;
    const isShown = path && getIn(latestView.peek(), path) !== undefined;
    if (!isShown && key !== `${shelf(former)}message`) writeDraft(key, undefined);
  }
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
    key: draft.key,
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
