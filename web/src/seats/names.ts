/** Names that people at the table would mix up. */

const LOOSELY = new Intl.Collator(undefined, { sensitivity: "base", ignorePunctuation: true });

export function isSameName(one: string, other: string) {
  return LOOSELY.compare(one.trim(), other.trim()) === 0;
}

export function readsAsGm(name: string) {
  return ["GM", "the GM", "game master"].some((title) => isSameName(title, name));
}

export function namesake<Named extends { name: string }>(name: string, among: Named[]) {
  return among.find((each) => isSameName(each.name, name));
}
