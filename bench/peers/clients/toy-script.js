/**
 * What people do in the peers' game, for ever.
 * @param {import("./luck.js").Luck} luck
 * @returns {Generator<[seat: number, name: string, args: object]>}
 */
export function* toyScript(luck) {
  while (true) {
    const player = luck.below(5);
    const scene = luck.fraction();
    if (scene < 0.45) {
      yield [player + 1, "say", { text: luck.words(10) }];
    } else if (scene < 0.65) {
      yield [0, "tick", { id: `n${luck.below(4)}` }];
    } else {
      yield [player + 1, "call", { text: luck.words(12) }];
      yield [0, "price", {}];
      yield [player + 1, "roll", { id: `n${player}` }];
    }
  }
}
