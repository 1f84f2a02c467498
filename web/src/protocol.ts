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
  | Link
  | Links
  | Reissued
  | History
  | HistoryQuery
  | Session
  | Sessions
  | SessionQuery
  | Marks
  | ReplayQuery
  | Step
  | Replay
  | DiceTally
  | Commands;
export type Phase = "downtime" | "free" | "job";
export type Role = "gm" | "player";
export type Status = "active" | "dead" | "out" | "retired";
export type Stage =
  | "agreed"
  | "asked"
  | "consequence"
  | "declined"
  | "offered"
  | "price"
  | "resistance"
  | "rolled"
  | "ruled"
  | "sharing"
  | "terms";
export type RollKind = "action" | "fortune" | "resistance";
export type Outcome = "bad" | "critical" | "good" | "mixed";
export type Visibility = "public" | "secret" | "veiled";
export type Audience = "gm" | "player" | "spectator";
export type Tone = "chat" | "past" | "plain" | "scene" | "stress" | "struck";
/**
 * Why a line is worth remembering at the end of the evening.
 */
export type Moment = "clock" | "consequence" | "downtime" | "flashback" | "harm" | "roll" | "trauma" | "xp";
export type Visibility1 = "public" | "secret" | "veiled";

export interface Auth {
  table: string;
  key: string;
  overlay: boolean;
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
  luck: number;
  highest_level: number;
  phase: Phase;
  session: number;
  session_began: number;
  session_over: boolean;
  jobs_done: number;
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
    [k: string]: FlashbackView | ActionRollView | RelaxationView | TeamworkView;
  };
  clocks: {
    [k: string]: ClockView;
  };
  plan: {
    [k: string]: Pin;
  };
  beats: {
    [k: string]: Beat;
  };
  factions: {
    [k: string]: Faction;
  };
  base: {
    [k: string]: Feature;
  };
  pause: Pause | null;
  public_chat: boolean;
  open_archive: boolean;
  stakes: string;
  notes?: {
    [k: string]: Note;
  };
  boundaries?: {
    [k: string]: Boundary;
  };
  hidden_ticks?: {
    [k: string]: Ticks;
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
  harm: HarmRules;
  xp: XpRules;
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
  teamwork: number;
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
export interface HarmRules {
  rows: HarmRow[];
  treated_with: string;
}
export interface HarmRow {
  name: string;
  boxes: number;
  penalty: number;
  incapacitates: boolean;
}
export interface XpRules {
  advance: number;
  crew_advance: number;
  crew_advance_funds: number;
  questions: {
    [k: string]: Question;
  };
}
export interface Question {
  text: string;
  needs_trauma: boolean;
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
  xp: number;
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
  harm: {
    [k: string]: Harm;
  };
  incapacitated: boolean;
  fatal_harm: string | null;
  dots_left: number;
  xp: number;
  questions: string[] | null;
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
export interface Harm {
  id: string;
  order: number;
  level: number;
  text: string;
}
export interface FlashbackView {
  kind: "flashback";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "crew" | "gm" | "player";
  when: string;
  distance: ("days" | "hours" | "long ago" | "moments" | "weeks") | null;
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
  waiting_on: "crew" | "gm" | "player";
  action: string | null;
  action_set_by: "gm" | "nobody" | "roller";
  goal: string;
  flashback: string | null;
  team: string | null;
  target: string | null;
  position: "bad" | "even" | "good";
  target_level: number | null;
  terms: Term[];
  pool: PoolView | null;
  bargains: {
    [k: string]: Bargain;
  };
  bargain: string | null;
  roll: Roll | null;
  shared: Outcome | null;
  consequence: Consequence | null;
  resistance: ResistanceView | null;
}
export interface Term {
  source: "ability" | "action" | "assist" | "bargain" | "harm" | "level" | "position" | "push";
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
  harm: number;
  reduced_harm: number;
  ticks: Ticks | null;
}
export interface Ticks {
  clock: string;
  whole: number;
  reduced: number;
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
  waiting_on: "crew" | "gm" | "player";
  activity: string;
  stat: string | null;
}
export interface TeamworkView {
  kind: "teamwork";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "crew" | "gm" | "player";
  action: string;
  goal: string;
  rolls: string[];
}
export interface ClockView {
  id: string;
  order: number;
  name: string;
  size: number;
  visibility: Visibility;
  archived: boolean;
  filled?: number;
}
/**
 * What a flashback established.
 */
export interface Pin {
  id: string;
  order: number;
  who: string;
  when: string;
  distance: ("days" | "hours" | "long ago" | "moments" | "weeks") | null;
  setup: string;
  cost: number;
  roll: "action" | "fortune" | "none";
  outcome: Outcome | null;
}
export interface Beat {
  id: string;
  order: number;
  who: string | null;
  what: string;
  outcome: Outcome | null;
}
export interface Faction {
  id: string;
  order: number;
  name: string;
  kind: "faction" | "npc";
  level: number;
  notes: string;
}
/**
 * A part of the crew's base.
 */
export interface Feature {
  id: string;
  order: number;
  name: string;
  damaged: boolean;
}
export interface Pause {
  topics: string[];
}
export interface Note {
  id: string;
  order: number;
  title: string;
  secret: boolean;
  text: string;
}
/**
 * A line or a veil. It has no order, since even that could say who added it.
 */
export interface Boundary {
  id: string;
  kind: "line" | "veil";
  text: string;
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
  moment?: Moment;
  stress?: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: never[];
  };
  private?: boolean;
  void?: boolean;
  voids?: string[];
  strikes?: string;
  job?: JobRecord;
}
export interface JobRecord {
  name: string;
  pins: Pin[];
  beats: Beat[];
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
export interface Link {
  url: string;
  qr: string;
}
export interface Links {
  origin: string;
  local_only: boolean;
  own: Link;
  invite: Link | null;
  watch: Link | null;
}
export interface Reissued {
  key: string;
  link: Link;
}
export interface History {
  lines: LineView[];
  more: boolean;
}
export interface HistoryQuery {
  before: string | null;
  at: number;
  since: number;
  words: string;
  character: string | null;
  only: "" | "jobs" | "moments" | "stress";
}
export interface Session {
  number: number;
  began: number;
  ended: number | null;
}
/**
 * Those that the reader may look back at.
 */
export interface Sessions {
  sessions: Session[];
}
export interface SessionQuery {
  session: number | null;
}
/**
 * The times of a session's lines, thinned out evenly if there are very many.
 */
export interface Marks {
  marks: number[];
}
export interface ReplayQuery {
  at: number;
  steps: number;
}
export interface Step {
  patch: Operation[];
  lines: LineView[];
  at: number;
}
/**
 * The table as it stood after the last move that the reader saw, and the moves after that.
 */
export interface Replay {
  view: View;
  lines: LineView[];
  at: number;
  steps: Step[];
}
export interface DiceTally {
  tally: Tally;
}
export interface Tally {
  rolled: number[];
  expected: number;
  chance: number | null;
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
    target?: string | null;
    target_level?: number | null;
  };
  "action.unassist": {
    card: string;
    character: string;
  };
  "action.unpush": {
    card: string;
  };
  "advance.ability": {
    character: string;
    name: string;
    text?: string;
    cost?: number;
    adds_die?: boolean;
  };
  "advance.action": {
    character: string;
    action: string;
  };
  "advance.crew": {};
  "archive.open": {
    public: boolean;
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
  "base.add": {
    name: string;
  };
  "base.damage": {
    feature: string;
    damaged?: boolean;
  };
  "base.remove": {
    feature: string;
  };
  "boundary.add": {
    kind: "line" | "veil";
    text: string;
  };
  "boundary.remove": {
    boundary: string;
  };
  "card.close": {
    card: string;
  };
  "character.correct": {
    character: string;
    stress?: number | null;
    xp?: number | null;
    traumas?: string[] | null;
    traumas_owed?: number | null;
    status?: Status | null;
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
  "character.hand": {
    character: string;
    seat: string;
  };
  "character.out": {
    character: string;
    how: string;
  };
  "character.rate": {
    character: string;
    action: string;
    rating: number;
    guided?: boolean;
  };
  "character.remove": {
    character: string;
  };
  "chat.open": {
    public: boolean;
  };
  "chat.say": {
    text: string;
    to?: string | null;
  };
  "clock.archive": {
    clock: string;
    archived?: boolean;
  };
  "clock.create": {
    name: string;
    size: number;
    visibility?: Visibility1;
  };
  "clock.edit": {
    clock: string;
    name?: string | null;
    size?: number | null;
  };
  "clock.move": {
    clock: string;
    way: "earlier" | "later";
  };
  "clock.remove": {
    clock: string;
  };
  "clock.reset": {
    clock: string;
  };
  "clock.show": {
    clock: string;
    visibility: Visibility;
  };
  "clock.tick": {
    clock: string;
    ticks?: number;
  };
  "consequence.name": {
    card: string;
    attribute: string;
    words?: string;
    reduced?: string;
    tense?: "past" | "present";
    harm?: number;
    clock?: string | null;
    ticks?: number;
  };
  "consequence.none": {
    card: string;
  };
  "consequence.reduce": {
    card: string;
    reduced?: string | null;
    harm?: number | null;
    ticks?: number | null;
  };
  "consequence.take": {
    card: string;
    revision: number;
  };
  "crew.set": {
    level?: number | null;
    funds?: number | null;
    xp?: number | null;
  };
  "death.confirm": {
    character: string;
  };
  "death.spare": {
    character: string;
  };
  "faction.add": {
    name: string;
    level?: number;
    kind?: "faction" | "npc";
  };
  "faction.describe": {
    faction: string;
    text: string;
    was?: string | null;
  };
  "faction.remove": {
    faction: string;
  };
  "faction.set": {
    faction: string;
    name?: string | null;
    level?: number | null;
  };
  "flashback.accept": {
    card: string;
    revision: number;
  };
  "flashback.call": {
    character: string;
    when: string;
    setup: string;
    distance?: ("days" | "hours" | "long ago" | "moments" | "weeks") | null;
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
    distance?: ("days" | "hours" | "long ago" | "moments" | "weeks") | null;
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
    distance?: ("days" | "hours" | "long ago" | "moments" | "weeks") | null;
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
  "harm.clear": {
    character: string;
    harm: string;
  };
  "harm.mark": {
    character: string;
    level: number;
    text?: string;
  };
  "harm.treat": {
    character: string;
    patient: string;
    harm: string;
  };
  "job.name": {
    name: string;
  };
  "line.strike": {
    line: string;
    at: number;
  };
  "note.add": {
    title: string;
    text?: string;
    secret?: boolean;
  };
  "note.remove": {
    note: string;
  };
  "note.rename": {
    note: string;
    title: string;
    was?: string | null;
  };
  "note.share": {
    note: string;
    shared?: boolean;
  };
  "note.write": {
    note: string;
    text: string;
    was?: string | null;
  };
  "phase.set": {
    phase: Phase;
    confirm?: boolean;
  };
  "plan.move": {
    pin: string;
    way: "earlier" | "later";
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
    faction?: string | null;
    about?: string;
    secret?: boolean;
  };
  "safety.pause": {
    topic?: string;
  };
  "safety.resume": {};
  "seat.remove": {
    seat: string;
  };
  "seat.rename": {
    seat: string;
    name: string;
  };
  "seat.role": {
    seat: string;
    role: Role;
  };
  "session.begin": {};
  "session.end": {};
  "table.rename": {
    name: string;
  };
  "team.join": {
    card: string;
    character: string;
  };
  "team.pay": {
    card: string;
  };
  "team.refuse": {
    card: string;
  };
  "team.start": {
    character: string;
    action: string;
    goal?: string;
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
  undo: {
    entry?: string | null;
    skip?: boolean;
  };
  "xp.claim": {
    character: string;
    /**
     * @maxItems 20
     */
    yes?: string[];
  };
}
