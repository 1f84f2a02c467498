// The peers' game. Its state is about as large as one player's view of a Ninth Box table of six,
// and its rules do as little as they can. It has no secrets, and keeps only the newest line.

const ACTIONS = "operate study tinker attack maneuver skulk attune command sway".split(" ");

/** @type {(length: number) => string} */
const prose = (length) => "".padEnd(length, "The crew slips in by the canal door. ");

/** @type {(count: number, make: (number: number) => object) => Record<string, object>} */
const shelf = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, number) => [`n${number}`, make(number)]));

export function newState() {
  return {
    rules: prose(4300),
    characters: shelf(5, (number) => ({
      name: `Scoundrel ${number}`,
      background: prose(800),
      gear: prose(60),
      stress: 0,
      ...Object.fromEntries(ACTIONS.map((action, place) => [action, place % 3])),
    })),
    clocks: shelf(4, (number) => ({ name: `Alarm ${number}`, size: 8, filled: 0 })),
    factions: shelf(4, (number) => ({ name: `Gang ${number}`, text: prose(150), level: number })),
    card: { stage: "none", setup: "", cost: 0 },
    line: { number: 0, text: "" },
  };
}

const die = () => 1 + Math.floor(Math.random() * 6);

/** Each changes the state and returns its line. `find` takes a shelf's name and an id. */
const RULES = {
  say: (_state, _find, { text }) => text,
  tick(_state, find, { id }) {
    const clock = find("clocks", id);
    clock.filled = (clock.filled + 1) % (clock.size + 1);
    return `${clock.name} is at ${clock.filled} of ${clock.size}.`;
  },
  call(state, _find, { text }) {
    state.card.stage = "called";
    state.card.setup = text;
    return "A flashback is called.";
  },
  price(state) {
    state.card.stage = "priced";
    state.card.cost = die() % 3;
    return `It costs ${state.card.cost} stress.`;
  },
  roll(state, find, { id }) {
    const character = find("characters", id);
    character.stress = (character.stress + 1) % 9;
    state.card.stage = "none";
    return `${character.name} rolls ${die()} and ${die()}.`;
  },
};

/**
 * @param {ReturnType<typeof newState>} state
 * @param {(shelf: string, id: string) => object} find
 * @param {{name: keyof RULES, id?: string, text?: string}} command
 */
export function play(state, find, command) {
  state.line.text = RULES[command.name](state, find, command);
  state.line.number += 1;
}
