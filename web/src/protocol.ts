// Generated from the server's schemas by scripts/build-web. Do not edit.

export type Message =
  | Auth
  | Command
  | Answer
  | SnapshotEvent
  | UpdateEvent
  | PresenceEvent
  | NewTable
  | TableMade
  | NewSeat
  | SeatMade
  | KeyInfo
  | Links
  | Commands;
export type Phase = "downtime" | "free" | "job";
export type Role = "gm" | "player";
export type Status = "active" | "dead" | "out" | "retired";
export type Stage = "asked" | "consequence" | "declined" | "offered" | "price" | "resistance" | "ruled" | "terms";
export type RollKind = "action" | "fortune" | "resistance";
export type Outcome = "bad" | "critical" | "good" | "mixed";
export type Audience = "gm" | "player" | "spectator";
export type Tone = "past" | "plain" | "scene" | "stress";

export interface Auth {
  table: string;
  key: string;
}
export interface Command {
  id: string;
  name: string;
  args: {};
}
export interface Answer {
  ok: boolean;
  code?: "forbidden" | "invalid" | "rate_limited" | "refused" | "stale" | "unavailable";
  message?: string;
}
export interface SnapshotEvent {
  view: View;
  lines: LineView[];
}
export interface View {
  name: string;
  rules: Ruleset;
  fortune: PoolView[];
  phase: Phase;
  session: number;
  job: Job | null;
  crew: Crew;
  crew_stats: {
    [k: string]: number;
  };
  seats: {
    [k: string]: Seat;
  };
  characters: {
    [k: string]: CharacterView;
  };
  cards: {
    [k: string]: FlashbackView | ActionRollView | RelaxationView;
  };
  clocks: {
    [k: string]: string;
  };
  plan: {
    [k: string]: Pin;
  };
  held_trouble?: {
    [k: string]: Trouble;
  };
  you: You;
  offers: {
    [k: string]: Offer;
  };
}
export interface Ruleset {
  name: string;
  attributes: {
    [k: string]: Attribute;
  };
  ratings: Ratings;
  stress: StressRules;
  trauma: TraumaRules;
  flashback: FlashbackRules;
}
export interface Attribute {
  resists: string;
  actions: string[];
}
export interface Ratings {
  highest: number;
  starting_dots: number;
  starting_highest: number;
}
export interface StressRules {
  boxes: number;
  push: number;
  assist: number;
  dearest_ability: number;
}
export interface TraumaRules {
  limit: number;
  ways_out: string[];
  names: {
    [k: string]: string;
  };
}
export interface FlashbackRules {
  prices: string[];
  objections: string[];
}
export interface PoolView {
  dice: number;
  bad: number;
  mixed: number;
  good: number;
  critical: number;
}
export interface Job {
  id: string;
  name: string;
}
export interface Crew {
  level: number;
  funds: number;
}
export interface Seat {
  id: string;
  order: number;
  name: string;
  role: Role;
}
export interface CharacterView {
  id: string;
  order: number;
  seat: string;
  name: string;
  pronouns: string;
  playbook: string;
  look: string;
  beliefs: string;
  drives: string;
  background: string;
  notes: string;
  actions: {
    [k: string]: number;
  };
  attributes: {
    [k: string]: number;
  };
  abilities: {
    [k: string]: Ability;
  };
  gear: {
    [k: string]: Item;
  };
  stress: number;
  promised: number;
  traumas: string[];
  traumas_owed: number;
  status: Status;
  way_out: string | null;
}
export interface Ability {
  id: string;
  order: number;
  name: string;
  text: string;
  cost: number;
  adds_die: boolean;
}
export interface Item {
  id: string;
  order: number;
  name: string;
}
export interface FlashbackView {
  kind: "flashback";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "gm" | "player";
  when: string;
  setup: string;
  prices: PriceView[];
  ruling: RulingView | null;
  objection: string;
}
export interface PriceView {
  cost: number;
  gloss: string;
  warning: string | null;
}
export interface RulingView {
  cost: number;
  roll: "action" | "fortune" | "none";
  stat: string | null;
  words: string;
  pool: PoolView | null;
}
export interface ActionRollView {
  kind: "action";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "gm" | "player";
  action: string | null;
  action_called: boolean;
  goal: string;
  flashback: string | null;
  position: "bad" | "even" | "good";
  target_level: number | null;
  terms: Term[];
  pool: PoolView | null;
  bargains: {
    [k: string]: Bargain;
  };
  roll: Roll | null;
  consequence: Consequence | null;
  resistance: ResistanceView | null;
}
export interface Term {
  source: "ability" | "action" | "assist" | "bargain" | "level" | "position" | "push";
  label: string;
  dice: number;
  id: string | null;
}
export interface Bargain {
  id: string;
  order: number;
  seat: string;
  text: string;
}
export interface Roll {
  kind: RollKind;
  faces: number[];
  result: number;
  outcome: Outcome;
}
export interface Consequence {
  attribute: string;
  words: string;
  reduced: string;
  tense: "past" | "present";
}
export interface ResistanceView {
  dice: number;
  affordable: number;
  roll: Roll | null;
  price: number | null;
}
export interface RelaxationView {
  kind: "relaxation";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "gm" | "player";
  activity: string;
  stat: string | null;
}
/**
 * What a flashback established.
 */
export interface Pin {
  id: string;
  order: number;
  who: string;
  when: string;
  setup: string;
  cost: number;
  roll: "action" | "fortune" | "none";
  outcome: Outcome | null;
}
export interface Trouble {
  id: string;
  order: number;
  who: string;
  activity: string;
  text: string;
  held: boolean;
}
export interface You {
  role: Audience;
  seat: string | null;
}
/**
 * Send `name` with `args` and whatever else the command takes. `why` means disabled.
 */
export interface Offer {
  name: string;
  args: {
    [k: string]: number | string;
  };
  label?: string;
  warning?: string;
  why?: string;
}
export interface LineView {
  id: string;
  at: number;
  text: string;
  tone: Tone;
  actor?: string;
  roll?: Roll;
}
export interface UpdateEvent {
  patch: Operation[];
  lines: LineView[];
}
/**
 * One step of an RFC 6902 patch.
 */
export interface Operation {
  op: "add" | "remove" | "replace";
  path: string;
  value?: unknown;
}
export interface PresenceEvent {
  seats: string[];
  watching: number;
}
export interface NewTable {
  name: string;
  game: string;
}
export interface TableMade {
  table: string;
  keys: {
    [k: string]: string;
  };
}
export interface NewSeat {
  name: string;
}
export interface SeatMade {
  seat: string;
  key: string;
}
/**
 * What a key opens. `role` is `gm`, `player`, `spectator` or `invite`.
 */
export interface KeyInfo {
  table_name: string;
  role: string;
  seat: string | null;
  seat_name: string | null;
}
export interface Links {
  origin: string;
  local_only: boolean;
  invite: string;
  watch: string;
  invite_qr: string;
}
export interface Commands {
  "ability.apply": {
    card: string;
    ability: string;
  };
  "ability.drop": {
    card: string;
    ability: string;
  };
  "ability.remove": {
    character: string;
    ability: string;
  };
  "ability.use": {
    character: string;
    ability: string;
  };
  "ability.write": {
    character: string;
    name: string;
    text?: string;
    cost?: number;
    adds_die?: boolean;
    ability?: string | null;
  };
  "action.assist": {
    card: string;
    character: string;
  };
  "action.cancel": {
    card: string;
  };
  "action.push": {
    card: string;
  };
  "action.roll": {
    card: string;
    revision: number;
    dice: number;
  };
  "action.start": {
    character: string;
    action: string;
    goal?: string;
  };
  "action.terms": {
    card: string;
    action?: string | null;
    goal?: string | null;
    position?: ("bad" | "even" | "good") | null;
    target_level?: number | null;
  };
  "action.unassist": {
    card: string;
    character: string;
  };
  "action.unpush": {
    card: string;
  };
  "bargain.accept": {
    card: string;
    bargain: string;
  };
  "bargain.drop": {
    card: string;
  };
  "bargain.offer": {
    card: string;
    text: string;
  };
  "card.close": {
    card: string;
  };
  "character.create": {
    name: string;
  };
  "character.edit": {
    character: string;
    field: "background" | "beliefs" | "drives" | "look" | "name" | "notes" | "playbook" | "pronouns";
    text: string;
    was?: string | null;
  };
  "character.out": {
    character: string;
    how: string;
  };
  "character.rate": {
    character: string;
    action: string;
    rating: number;
  };
  "character.remove": {
    character: string;
  };
  "consequence.name": {
    card: string;
    attribute: string;
    words?: string;
    reduced?: string;
    tense?: "past" | "present";
  };
  "consequence.none": {
    card: string;
  };
  "consequence.reduce": {
    card: string;
    reduced: string;
  };
  "consequence.take": {
    card: string;
    revision: number;
  };
  "crew.set": {
    level?: number | null;
    funds?: number | null;
  };
  "flashback.accept": {
    card: string;
    revision: number;
  };
  "flashback.call": {
    character: string;
    when: string;
    setup: string;
  };
  "flashback.decline": {
    card: string;
    reason?: string;
  };
  "flashback.offer": {
    setup: string;
    when?: string;
    character?: string | null;
  };
  "flashback.reword": {
    card: string;
    when: string;
    setup: string;
  };
  "flashback.rule": {
    card: string;
    cost: number;
    roll: "action" | "fortune" | "none";
    stat?: string | null;
    revision?: number | null;
  };
  "flashback.take": {
    card: string;
    character: string;
    when?: string | null;
    setup?: string | null;
  };
  "flashback.withdraw": {
    card: string;
  };
  "gear.add": {
    character: string;
    name: string;
  };
  "gear.remove": {
    character: string;
    item: string;
  };
  "job.name": {
    name: string;
  };
  "phase.set": {
    phase: Phase;
    confirm?: boolean;
  };
  relax: {
    character: string;
    activity: string;
    stat?: string | null;
    /**
     * @maxItems 32
     */
    along?: string[];
  };
  "relax.confirm": {
    card: string;
    stat?: string | null;
  };
  "relax.join": {
    card: string;
    stat?: string | null;
  };
  "relax.withdraw": {
    card: string;
  };
  "resistance.pay": {
    card: string;
    revision: number;
  };
  "resistance.roll": {
    card: string;
    revision: number;
  };
  "roll.fortune": {
    dice?: number | null;
    character?: string | null;
    stat?: string | null;
    about?: string;
  };
  "trauma.choose": {
    character: string;
    trauma: string;
  };
  "trouble.drop": {
    trouble: string;
  };
  "trouble.hold": {
    trouble: string;
    text?: string | null;
  };
  "trouble.reveal": {
    trouble: string;
    text?: string | null;
  };
}
