// What people do at a Ninth Box table. Seat 0 is the GM's, and `view` gives what the GM sees now.
// Every command changes something for all six, so that a missing update can be told.

/** @typedef {Generator<[seat: number, name: string, args: object]>} Moves */
/** @typedef {(luck: import("./luck.js").Luck, view: () => any) => Moves} Script */

const GM = 0;
// No scene costs enough to take a character from below this to a trauma.
const HIGH_STRESS = 4;

const inOrder = (shelf) => Object.values(shelf).sort((one, other) => one.order - other.order);
const newestCard = (view) => inOrder(view().cards).at(-1);
const terms = (card) => ({ card: card.id, revision: card.revision });

/** @type {Script} */
export function* sessionZero(luck, view) {
  for (let seat = 1; seat <= 5; seat++) {
    yield [seat, "character.create", { name: `Scoundrel ${seat}` }];
    const { id: character, actions } = inOrder(view().characters).at(-1);
    for (const action of Object.keys(actions).slice(seat, seat + 3)) {
      yield [seat, "character.rate", { character, action, rating: 2 }];
    }
    yield [seat, "character.edit", { character, field: "background", text: luck.words(70) }];
    yield [seat, "gear.add", { character, name: luck.words(2) }];
  }
  for (let level = 0; level < 4; level++) {
    yield [GM, "clock.create", { name: luck.words(3), size: 8 }];
    yield [GM, "faction.add", { name: `Gang ${level}`, level }];
  }
  yield [GM, "note.add", { title: "Leads" }];
  yield [GM, "chat.open", { public: true }];
  yield [GM, "phase.set", { phase: "job" }];
}

function* chat({ luck, seat }) {
  yield [seat, "chat.say", { text: luck.words(10) }];
}

function* fortune({ luck }) {
  yield [GM, "roll.fortune", { dice: 2, about: luck.words(3) }];
}

function* tick({ luck, view }) {
  const clock = luck.pick(Object.values(view().clocks));
  yield [GM, clock.filled < clock.size ? "clock.tick" : "clock.reset", { clock: clock.id }];
}

function* note({ luck, view, seat }) {
  yield [seat, "note.write", { note: Object.keys(view().notes)[0], text: luck.words(40) }];
}

function* harm({ luck, seat, pc }) {
  const [marked] = Object.keys(pc.harm);
  if (marked) yield [seat, "harm.clear", { character: pc.id, harm: marked }];
  else yield [seat, "harm.mark", { character: pc.id, level: 1, text: luck.words(2) }];
}

function* correction({ pc }) {
  yield [GM, "character.correct", { character: pc.id, stress: pc.stress ? 0 : 1 }];
}

function* roll({ luck, view, seat, pc }) {
  yield [seat, "action.roll", { ...terms(newestCard(view)), dice: 0 }];
  const card = newestCard(view);
  if (card?.stage !== "consequence") return;
  const attribute = luck.pick(Object.keys(pc.attributes));
  yield [GM, "consequence.name", { card: card.id, attribute, words: luck.words(6) }];
  yield [seat, "consequence.take", terms(newestCard(view))];
}

function* action(scene) {
  const { luck, view, seat, pc } = scene;
  const chosen = luck.pick(Object.keys(pc.actions));
  yield [seat, "action.start", { character: pc.id, action: chosen, goal: luck.words(6) }];
  if (luck.fraction() < 0.3) yield [seat, "action.push", { card: newestCard(view).id }];
  yield* roll(scene);
}

function* flashback(scene) {
  const { luck, view, seat, pc } = scene;
  yield [seat, "flashback.call", { character: pc.id, when: "Last night", setup: luck.words(12) }];
  const price = { cost: luck.below(3), roll: luck.pick(["none", "fortune", "action"]) };
  if (price.roll === "action") price.stat = luck.pick(Object.keys(pc.actions));
  yield [GM, "flashback.rule", { ...terms(newestCard(view)), ...price }];
  yield [seat, "flashback.accept", terms(newestCard(view))];
  if (price.roll === "action") yield* roll(scene);
}

const SCENES = [
  [chat, 40],
  [tick, 15],
  [action, 12],
  [fortune, 10],
  [flashback, 6],
  [correction, 4],
  [note, 4],
  [harm, 2],
].flatMap(([scene, weight]) => Array(weight).fill(scene));

/** @type {Script} */
export function* script(luck, view) {
  while (true) {
    const place = luck.below(5);
    const pc = inOrder(view().characters)[place];
    const scene = pc.stress >= HIGH_STRESS ? correction : luck.pick(SCENES);
    yield* scene({ luck, view, seat: place + 1, pc });
  }
}
