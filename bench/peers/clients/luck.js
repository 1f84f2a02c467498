const WORDS = `the a we I it is to of and door guard canal lantern bribe ledger roof quietly before
vault key captain ghost rope crowd watch slips behind already paid tonight warehouse`.split(/\s/);

/** Seeded choices, so that every run plays much the same game. */
export class Luck {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  fraction() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  /** @param {number} limit */
  below(limit) {
    return Math.floor(this.fraction() * limit);
  }

  /** @type {<T>(choices: T[]) => T} */
  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** @param {number} count */
  words(count) {
    return Array.from({ length: count }, () => this.pick(WORDS)).join(" ");
  }
}
