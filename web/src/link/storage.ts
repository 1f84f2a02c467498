/** JSON in the browser's storage. A browser may refuse it, and then things last until a reload. */
class Shelf {
  private refused = new Map<string, unknown>();

  constructor(private storage: () => Storage) {}

  get<T>(key: string): T | undefined {
    if (this.refused.has(key)) return this.refused.get(key) as T;
    try {
      return JSON.parse(this.storage().getItem(`ninthbox:${key}`) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  keys(prefix: string) {
    try {
      const stored = Object.keys(this.storage()).map((key) => key.replace("ninthbox:", ""));
      return stored.filter((key) => key.startsWith(prefix));
    } catch {
      return [];
    }
  }

  set(key: string, value: unknown) {
    try {
      if (value === undefined) this.storage().removeItem(`ninthbox:${key}`);
      else this.storage().setItem(`ninthbox:${key}`, JSON.stringify(value));
      this.refused.delete(key);
    } catch {
      this.refused.set(key, value);
    }
  }
}

export const inBrowser = new Shelf(() => localStorage);
export const inTab = new Shelf(() => sessionStorage);
