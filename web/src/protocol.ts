// Generated from the server's schemas by scripts/build-web. Do not edit.

export type Message =
  | Auth
  | Command
  | Answer
  | SnapshotEvent
  | UpdateEvent
  | PresenceEvent
  | KeysEvent
  | NewTable
  | TableMade
  | NewSeat
  | SeatMade
  | RosterSeat
  | Roster
  | NewDevice
  | DeviceName
  | DeviceView
  | RequestView
  | Devices
  | Waiting
  | KeyInfo
  | Link
  | Links
  | Reissued
  | History
  | HistoryQuery
  | Versions
  | VersionsQuery
  | Session
  | Sessions
  | SessionQuery
  | Marks
  | ReplayQuery
  | Step
  | Replay
  | DiceTally
  | SheetImported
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
export type RollKind = "action" | "fortune" | "number" | "resistance";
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
  offers?: boolean;
}
export interface Answer {
  ok: boolean;
  code?: "forbidden" | "invalid" | "rate_limited" | "refused" | "stale" | "unavailable";
  message?: string;
  offers?: {
    [k: string]: OfferChange;
  };
}
/**
 * An offer's `args`, just before a move and just after it.
 */
export interface OfferChange {
  before: {
    [k: string]: number | string | boolean;
  };
  after: {
    [k: string]: number | string | boolean;
  };
}
export interface SnapshotEvent {
  view: View;
  lines: LineView[];
  more?: boolean;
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
  standing: Standing;
  crew_details: {
    [k: string]: string;
  };
  downtime: Downtime | null;
  playbooks: {
    [k: string]: Playbook;
  };
  setups: {
    [k: string]: Setup;
  };
  seats: {
    [k: string]: Seat;
  };
  characters: {
    [k: string]: CharacterView;
  };
  cards: {
    [k: string]: FlashbackView | ActionRollView | RelaxationView | TeamworkView | ActivityView | OverindulgenceView;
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
  holding_warnings?: {
    [k: string]: string;
  };
  hidden_ticks?: {
    [k: string]: Ticks;
  };
  phase_warnings?: {
    [k: string]: string;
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
  rolls: Rolls;
  ladders: Ladders;
  sheet: Sheet;
  load: Load;
  engagement: Engagement;
  crew: CrewRules;
  downtime: DowntimeRules;
  counters: {
    [k: string]: Counter;
  };
  credit: string;
}
export interface Attribute {
  resists: string;
  /**
   * @minItems 1
   * @maxItems 8
   */
  actions: string[];
}
export interface Ratings {
  highest: number;
  starting_dots: number;
  starting_highest: number;
  mastery: number;
}
export interface StressRules {
  boxes: number;
  push: number;
  assist: number;
  teamwork: number;
  dearest_ability: number;
  overspending: "allowed" | "refused";
  pushes: "a die" | "a die, effect or acting";
  relief: "relax" | "vice";
}
export interface TraumaRules {
  limit: number;
  /**
   * @maxItems 30
   */
  ways_out: string[];
  names: {
    [k: string]: string;
  };
  after: "stress resets" | "stress stays";
}
export interface FlashbackRules {
  /**
   * @minItems 1
   * @maxItems 6
   */
  prices: string[];
  /**
   * @maxItems 6
   */
  objections: string[];
  open_ended: boolean;
}
export interface HarmRules {
  /**
   * @minItems 1
   * @maxItems 5
   */
  rows: HarmRow[];
  treated_with: string;
  counts: "full rows" | "when relevant";
  fatal_level: boolean;
  healing_clock: number;
  /**
   * @maxItems 30
   */
  armor: string[];
}
export interface HarmRow {
  name: string;
  boxes: number;
  penalty: number;
  less_effect: boolean;
  incapacitates: boolean;
}
export interface XpRules {
  advance: number;
  crew_advance: number;
  crew_advance_funds: number;
  questions: {
    [k: string]: Question;
  };
  attribute_track: number;
  crew_questions: {
    [k: string]: Question;
  };
}
export interface Question {
  text: string;
  needs_trauma: boolean;
  most: number;
}
export interface Rolls {
  difficulty: "dice" | "position and effect";
  action_rolls: "any time" | "on a job";
  fortune: "plain" | "pushes and criticals";
  resistance: "binding" | "see the price";
  group: "everyone pays" | "leader pays";
}
/**
 * Each from the worst. A roll starts in the middle of both.
 */
export interface Ladders {
  /**
   * @minItems 3
   * @maxItems 3
   */
  positions: Position[];
  /**
   * @minItems 5
   * @maxItems 5
   */
  effects: Effect[];
}
export interface Position {
  name: string;
  /**
   * @maxItems 30
   */
  mixed: string[];
  /**
   * @maxItems 30
   */
  bad: string[];
  harm: number;
}
export interface Effect {
  name: string;
  ticks: number;
}
export interface Sheet {
  /**
   * @maxItems 30
   */
  fields: string[];
  /**
   * @maxItems 30
   */
  crew_fields: string[];
  playbooks: boolean;
}
export interface Load {
  levels: {
    [k: string]: number;
  };
  items: {
    [k: string]: number;
  };
}
export interface Engagement {
  plans: {
    [k: string]: string;
  };
  factors: {
    [k: string]: number;
  };
}
export interface CrewRules {
  kind: "level" | "tier";
  level_name: string;
  funds_name: string;
  starting_funds: number;
  rep: number;
  most_turf: number;
  tier_price: number;
  heat: number;
  most_wanted: number;
  vault: number;
  purse: number;
  stash: number;
  upgrades: {
    [k: string]: Upgrade;
  };
  /**
   * @maxItems 30
   */
  cohort_types: string[];
  /**
   * @maxItems 30
   */
  cohort_edges: string[];
  /**
   * @maxItems 30
   */
  cohort_flaws: string[];
}
export interface Upgrade {
  boxes: number;
  gives:
    | "cheaper tier"
    | "mastery"
    | "nothing"
    | "prison die"
    | "safe prison"
    | "shorter sentence"
    | "stress box"
    | "synchronized"
    | "training"
    | "trauma box"
    | "turf"
    | "vault";
}
/**
 * For a crew with a tier.
 */
export interface DowntimeRules {
  activities: number;
  activities_at_war: number;
  /**
   * @minItems 4
   * @maxItems 4
   */
  ticks: number[];
  rep: number;
  takes: {
    [k: string]: number;
  };
  exposures: {
    [k: string]: number;
  };
  heat_factors: {
    [k: string]: number;
  };
  /**
   * @maxItems 12
   */
  sentences: string[];
  /**
   * @maxItems 6
   */
  columns: Column[];
  entanglements: {
    /**
     * @minItems 1
     * @maxItems 6
     */
    [k: string]: Way[];
  };
  premises: {
    [k: string]: string;
  };
}
export interface Column {
  from_heat: number;
  /**
   * @maxItems 30
   */
  bad: string[];
  /**
   * @maxItems 30
   */
  mixed: string[];
  /**
   * @maxItems 30
   */
  good: string[];
}
/**
 * One way out of an entanglement.
 */
export interface Way {
  text: string;
  coin: number;
  rep: number;
  scale: "none" | "plus tier" | "plus wanted" | "times their tier";
  heat: number;
  harm: number;
  resistible: boolean;
  /**
   * @maxItems 4
   */
  heat_by_result: number[];
  status: number;
  also: "clear heat" | "lose hold" | "nothing";
}
export interface Counter {
  owner: "each character" | "the crew";
  start: number;
  most: number;
  buys_a_die: boolean;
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
  plan: string;
  detail: string;
  opening: ("bad" | "even" | "good") | null;
}
export interface Crew {
  level: number;
  funds: number;
  xp: number;
  rep: number;
  heat: number;
  wanted: number;
  weak_hold: boolean;
  answered: number;
  boxes_due: number;
}
export interface Standing {
  stress_boxes: number;
  trauma_limit: number;
  dearest_flashback: number;
  action_rolls: boolean;
  tracks: {
    [k: string]: number;
  };
  counters: {
    [k: string]: number;
  };
  tier: Tier | null;
}
export interface Tier {
  level: number;
  weak_hold: boolean;
  at_war: boolean;
  turf: number;
  rep_needed: number;
  vault: number;
  tithe: number;
  heat_of_war: number;
  healing_action: string | null;
  rep_for: number[];
  statuses: string[];
  cohort_harms: string[];
  cohorts: {
    [k: string]: CohortView;
  };
  ways_out: {
    [k: string]: WayView[];
  };
}
export interface CohortView {
  cohort: Cohort;
  order: number;
  quality: number;
  size: string;
  dice: number;
  mends: boolean;
}
export interface Cohort {
  id: string;
  order: number;
  name: string;
  kind: "expert" | "gang";
  types: string[];
  edges: string[];
  flaws: string[];
  elite: boolean;
  harm: number;
}
export interface WayView {
  text: string;
  price: string;
  needs_faction: boolean;
  needs_character: boolean;
  rolls: boolean;
  barred: string | null;
}
/**
 * It lasts until the next job, through any free play in between.
 */
export interface Downtime {
  step: "activities" | "entanglement" | "heat" | "payoff";
  owed: number;
  entanglements: string[];
}
/**
 * A kind of character or of crew, as this table has written it.
 */
export interface Playbook {
  id: string;
  order: number;
  name: string;
  of_crew: boolean;
  trigger: string;
  actions: {
    [k: string]: number;
  };
  abilities: {
    [k: string]: Ability;
  };
  gear: {
    [k: string]: number;
  };
}
export interface Ability {
  id: string;
  order: number;
  name: string;
  text: string;
  cost: number;
  adds_die: boolean;
}
export interface Setup {
  id: string;
  order: number;
  who: string;
  boon: "effect" | "position";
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
  raisable: string[];
  details: {
    [k: string]: string;
  };
  counters: {
    [k: string]: number;
  };
  attribute_xp: {
    [k: string]: number;
  };
  healing: number;
  armor_used: string[];
  barred_treatments: {
    [k: string]: string;
  };
  bar_to_relaxing: string | null;
  fortune_push_warning: string | null;
  kit: Kit | null;
  means: Means | null;
  vice: Vice | null;
}
export interface Item {
  id: string;
  order: number;
  name: string;
  load: number;
  quality: number | null;
}
export interface Harm {
  id: string;
  order: number;
  level: number;
  text: string;
}
export interface Kit {
  load: string | null;
  bonus: number;
  carried: {
    [k: string]: number;
  };
}
export interface Means {
  coin: number;
  stash: number;
  lifestyle: number;
  retirement: string;
  activities_left: number;
  granted: number;
  trained: string[];
  barred_activities: {
    [k: string]: string;
  };
}
export interface Vice {
  dice: number;
  sated: boolean;
  excess: number[];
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
  downtime: boolean;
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
  barred_counters: {
    [k: string]: string;
  };
  pool: PoolView | null;
  bargains: {
    [k: string]: Bargain;
  };
  bargain: string | null;
  roll: Roll | null;
  shared: Outcome | null;
  footing: Footing | null;
  unhurt_by: number[];
  consequence: Consequence | null;
  resistance: ResistanceView | null;
}
export interface Term {
  source: "ability" | "action" | "assist" | "bargain" | "bonus" | "counter" | "harm" | "level" | "position" | "push";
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
/**
 * Places on the ruleset's ladders: as the GM assessed them, and as they now stand.
 */
export interface Footing {
  assessed_effect: number;
  position: number;
  effect: number;
  bonus_dice: number;
  sets_up: ("effect" | "position") | null;
  follows: ("effect" | "position") | null;
  progress: string | null;
  barred_trades: {
    [k: string]: string;
  };
}
export interface Consequence {
  attribute: string;
  words: string;
  reduced: string;
  tense: "past" | "present";
  harm: number;
  reduced_harm: number;
  ticks: Ticks | null;
  heat: number;
  reduced_heat: number;
  less_effect: boolean;
  avoidable: boolean;
  more: boolean;
  softened: boolean;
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
  leader: string | null;
  cohort: string | null;
  cohort_roll: Roll | null;
}
export interface ActivityView {
  kind: "activity";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "crew" | "gm" | "player";
  activity: "acquire" | "project" | "recover" | "reduce heat";
  about: string;
  source: string;
  dice: number;
  helped: boolean;
  pushed: boolean;
  again: boolean;
  restricted: boolean;
  pool: PoolView;
  results: string[];
  bar_to_pushing: string | null;
  roll: Roll | null;
}
export interface OverindulgenceView {
  kind: "overindulgence";
  id: string;
  order: number;
  revision: number;
  stage: Stage;
  character: string | null;
  waiting_on: "crew" | "gm" | "player";
  excesses: ("entanglement" | "heat" | "purveyor" | "vanish")[];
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
  paid: string | null;
  roll: "action" | "fortune" | "none";
  outcome: Outcome | null;
  character: string | null;
}
export interface Beat {
  id: string;
  order: number;
  who: string | null;
  what: string;
  outcome: Outcome | null;
  character: string | null;
  clock: string | null;
}
export interface Faction {
  id: string;
  order: number;
  name: string;
  kind: "faction" | "npc";
  level: number;
  notes: string;
  status: number;
}
/**
 * A part of the crew's base, or something else that the crew has.
 */
export interface Feature {
  id: string;
  order: number;
  name: string;
  damaged: boolean;
  kind: "ability" | "claim" | "feature" | "upgrade";
  text: string;
  gives:
    | "cheaper tier"
    | "mastery"
    | "nothing"
    | "prison die"
    | "safe prison"
    | "shorter sentence"
    | "stress box"
    | "synchronized"
    | "training"
    | "trauma box"
    | "turf"
    | "vault";
  track: string;
  boxes: number;
  marked: number;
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
    [k: string]: number | string | boolean;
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
  whisper?: boolean;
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
/**
 * A link, a device or a request has changed. What changed is read over HTTP.
 */
export interface KeysEvent {}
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
  character: string | null;
  device: string;
}
export interface SeatMade {
  seat: string;
  key: string;
}
export interface RosterSeat {
  id: string;
  name: string;
  role: Role;
  characters: string[];
}
export interface Roster {
  seats: RosterSeat[];
}
export interface NewDevice {
  name: string;
}
export interface DeviceName {
  name: string;
}
export interface DeviceView {
  id: string;
  seat: string;
  name: string;
  added: number;
  this: boolean;
}
export interface RequestView {
  id: string;
  seat: string;
  device: string;
  code: number;
  at: number;
}
/**
 * Those of the asker's seat, or of every seat for a GM.
 */
export interface Devices {
  devices: DeviceView[];
  requests: RequestView[];
}
export interface Waiting {
  seat_name: string;
  code: number;
}
/**
 * What a key opens. `role` is `gm`, `player`, `spectator` or `invite`.
 */
export interface KeyInfo {
  table_name: string;
  role: string;
  seat: string | null;
  seat_name: string | null;
  device?: string;
  waiting?: Waiting;
  whispers_since?: number;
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
  until: number;
  words: string;
  character: string | null;
  only: "" | "jobs" | "moments" | "stress";
}
/**
 * Newest first.
 */
export interface Versions {
  versions: Version[];
  more: boolean;
}
/**
 * A text as an edit found it.
 */
export interface Version {
  text: string;
  at: number;
  editor: string | null;
}
export interface VersionsQuery {
  path: string;
  before: number;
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
  more?: boolean;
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
export interface SheetImported {
  character: string | null;
  skipped: string[];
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
    was?: string | null;
  };
  "action.angle": {
    card: string;
    bonus_dice?: number | null;
    sets_up?: ("effect" | "position") | null;
    follows?: string | null;
    progress?: string | null;
    clear?: ("follows" | "progress") | null;
  };
  "action.assess": {
    card: string;
    position?: ("bad" | "even" | "good") | null;
    effect?: number | null;
  };
  "action.assist": {
    card: string;
    character: string;
  };
  "action.cancel": {
    card: string;
  };
  "action.harm": {
    card: string;
    level: number;
    relevant: boolean;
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
    was?: string | null;
  };
  "action.trade": {
    card: string;
    gain: "effect" | "position";
  };
  "action.unassist": {
    card: string;
    character: string;
  };
  "action.unpush": {
    card: string;
  };
  "activity.buy": {
    card: string;
    revision: number;
    purse?: "crew" | "own";
  };
  "activity.cancel": {
    card: string;
  };
  "activity.finish": {
    card: string;
    revision: number;
  };
  "activity.roll": {
    card: string;
    revision: number;
    purse?: ("crew" | "own" | "rep") | null;
  };
  "activity.start": {
    character: string;
    activity: "acquire" | "project" | "recover" | "reduce heat";
    about?: string;
    action?: string | null;
    clock?: string | null;
    care?: "healer" | "none" | "self";
    dice?: number;
    size?: number | null;
  };
  "activity.tend": {
    character: string;
    cohort: string;
    purse?: ("crew" | "own" | "rep") | null;
  };
  "activity.terms": {
    card: string;
    helped?: boolean | null;
    pushed?: boolean | null;
    again?: boolean | null;
    restricted?: boolean | null;
  };
  "activity.train": {
    character: string;
    track: string;
    purse?: ("crew" | "own" | "rep") | null;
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
  "armor.set": {
    character: string;
    box: string;
    used: boolean;
  };
  "armor.use": {
    card: string;
    revision: number;
    box: string;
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
    kind?: "ability" | "claim" | "feature" | "upgrade";
    text?: string;
    gives?:
      | "cheaper tier"
      | "mastery"
      | "nothing"
      | "prison die"
      | "safe prison"
      | "shorter sentence"
      | "stress box"
      | "synchronized"
      | "training"
      | "trauma box"
      | "turf"
      | "vault";
    track?: string;
    boxes?: number;
    feature?: string | null;
    was?: string | null;
  };
  "base.damage": {
    feature: string;
    damaged?: boolean;
  };
  "base.mark": {
    feature: string;
    marked: number;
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
    track?: string;
    stash?: number | null;
    healing?: number | null;
    granted?: number | null;
  };
  "character.create": {
    name: string;
  };
  "character.edit": {
    character: string;
    field: string;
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
  "character.return": {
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
  "cohort.harm": {
    cohort: string;
    harm: number;
  };
  "cohort.remove": {
    cohort: string;
  };
  "cohort.roll": {
    cohort: string;
    in_its_line?: boolean;
  };
  "cohort.write": {
    name: string;
    kind?: "expert" | "gang";
    /**
     * @maxItems 2
     */
    types?: string[];
    /**
     * @maxItems 2
     */
    edges?: string[];
    /**
     * @maxItems 2
     */
    flaws?: string[];
    elite?: boolean;
    cohort?: string | null;
  };
  "coin.move": {
    character: string;
    way: "earn" | "give" | "spend" | "stash" | "take" | "withdraw";
    amount?: number;
  };
  "consequence.call": {
    character: string;
    attribute: string;
    words?: string;
    harm?: number;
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
    heat?: number;
    less_effect?: boolean;
    avoidable?: boolean;
    more?: boolean;
  };
  "consequence.none": {
    card: string;
  };
  "consequence.protect": {
    card: string;
    character: string;
  };
  "consequence.reduce": {
    card: string;
    reduced?: string | null;
    harm?: number | null;
    ticks?: number | null;
    heat?: number | null;
  };
  "consequence.take": {
    card: string;
    revision: number;
  };
  "counter.set": {
    counter: string;
    value: number;
    character?: string | null;
  };
  "counter.spend": {
    card: string;
    counter: string;
    spent?: boolean;
  };
  "crew.describe": {
    field: string;
    text: string;
    was?: string | null;
  };
  "crew.develop": {};
  "crew.incarcerate": {
    character?: string | null;
    who?: string;
    helped?: string | null;
  };
  "crew.set": {
    level?: number | null;
    funds?: number | null;
    xp?: number | null;
    rep?: number | null;
    heat?: number | null;
    wanted?: number | null;
    weak_hold?: boolean | null;
  };
  "crew.weaken": {};
  "death.confirm": {
    character: string;
  };
  "death.spare": {
    character: string;
  };
  "downtime.heat": {
    exposure?: string | null;
    /**
     * @maxItems 30
     */
    factors?: string[];
    heat?: number | null;
  };
  "downtime.payoff": {
    coin: number;
    target_level?: number;
    unheard_of?: boolean;
    tithed?: boolean;
    rep?: number | null;
  };
  "downtime.skip": {};
  "entanglement.pick": {
    entanglement: string;
  };
  "entanglement.roll": {};
  "entanglement.settle": {
    entanglement: string;
    way: number;
    faction?: string | null;
    character?: string | null;
    dice?: number;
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
    status?: number | null;
  };
  "flashback.accept": {
    card: string;
    revision: number;
    purse?: "crew" | "own" | "rep";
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
    downtime?: boolean;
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
    load?: number;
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
  "job.engage": {
    plan: string;
    detail?: string;
    /**
     * @maxItems 30
     */
    factors?: string[];
  };
  "job.name": {
    name: string;
  };
  "line.strike": {
    line: string;
    at: number;
  };
  "load.bonus": {
    character: string;
    bonus: number;
  };
  "load.carry": {
    character: string;
    item: string;
    carried?: boolean;
  };
  "load.choose": {
    character: string;
    level: string;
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
  "playbook.keep": {
    character: string;
  };
  "playbook.keep_crew": {};
  "playbook.remove": {
    playbook: string;
  };
  "playbook.use": {
    character: string;
    playbook: string;
  };
  "playbook.use_crew": {
    playbook: string;
  };
  "push.act": {
    card: string;
    pushed?: boolean;
  };
  "push.effect": {
    card: string;
    pushed?: boolean;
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
    push?: boolean;
    advantage?: number;
  };
  "rules.set": {
    rules?: {} | null;
    toml?: string | null;
    confirm?: boolean;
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
  "team.cohort": {
    card: string;
    cohort: string;
    in_its_line?: boolean;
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
    was?: string | null;
  };
  "trouble.reveal": {
    trouble: string;
    text?: string | null;
  };
  undo: {
    entry?: string | null;
    skip?: boolean;
  };
  "vice.indulge": {
    character: string;
    about?: string;
    helped?: boolean;
    purse?: ("crew" | "own" | "rep") | null;
  };
  "vice.overindulge": {
    card: string;
    excess: "entanglement" | "heat" | "purveyor" | "vanish";
  };
  "whisper.remove": {
    line: string;
    at: number;
  };
  "xp.claim": {
    character: string;
    /**
     * @maxItems 20
     */
    yes?: string[];
    /**
     * @maxItems 20
     */
    on?: string[];
  };
  "xp.claim_crew": {
    /**
     * @maxItems 20
     */
    yes?: string[];
  };
}
export const ABILITY_WRITE = { cost: { least: 0, most: 999 } };
export const ACTION_ANGLE = { bonus_dice: { least: -5, most: 5 } };
export const ACTION_ASSESS = { effect: { least: 0, most: 4 } };
export const ACTION_HARM = { level: { least: 0, most: 999 } };
export const ACTION_ROLL = { dice: { least: 0, most: 999 } };
export const ACTION_TERMS = { target_level: { least: 0, most: 10 } };
export const ACTIVITY_START = { dice: { least: 0, most: 20 }, size: { least: 2, most: 12 } };
export const ADVANCE_ABILITY = { cost: { least: 0, most: 999 } };
export const BASE_ADD = { boxes: { least: 0, most: 6 } };
export const BASE_MARK = { marked: { least: 0, most: 6 } };
export const CHARACTER_CORRECT = { stress: { least: 0, most: 999 }, xp: { least: 0, most: 999 }, traumas_owed: { least: 0, most: 999 }, stash: { least: 0, most: 999 }, healing: { least: 0, most: 999 }, granted: { least: 0, most: 999 } };
export const CHARACTER_RATE = { rating: { least: 0, most: 999 } };
export const CLOCK_CREATE = { size: { least: 2, most: 12 } };
export const CLOCK_EDIT = { size: { least: 2, most: 12 } };
export const CLOCK_TICK = { ticks: { least: -12, most: 12 } };
export const COHORT_HARM = { harm: { least: 0, most: 4 } };
export const COIN_MOVE = { amount: { least: 0, most: 999 } };
export const CONSEQUENCE_CALL = { harm: { least: 0, most: 999 } };
export const CONSEQUENCE_NAME = { harm: { least: 0, most: 999 }, ticks: { least: 0, most: 12 }, heat: { least: 0, most: 12 } };
export const CONSEQUENCE_REDUCE = { harm: { least: 0, most: 999 }, ticks: { least: 0, most: 12 }, heat: { least: 0, most: 12 } };
export const COUNTER_SET = { value: { least: 0, most: 999 } };
export const CREW_SET = { level: { least: 0, most: 10 }, funds: { least: 0, most: 999 }, xp: { least: 0, most: 999 }, rep: { least: 0, most: 999 }, heat: { least: 0, most: 999 }, wanted: { least: 0, most: 999 } };
export const DOWNTIME_HEAT = { heat: { least: 0, most: 999 } };
export const DOWNTIME_PAYOFF = { coin: { least: 0, most: 999 }, target_level: { least: 0, most: 10 }, rep: { least: 0, most: 999 } };
export const ENTANGLEMENT_SETTLE = { way: { least: 0, most: 999 }, dice: { least: 0, most: 20 } };
export const FACTION_ADD = { level: { least: 0, most: 10 } };
export const FACTION_SET = { level: { least: 0, most: 10 }, status: { least: -3, most: 3 } };
export const FLASHBACK_RULE = { cost: { least: 0, most: 999 } };
export const GEAR_ADD = { load: { least: 0, most: 20 } };
export const HARM_MARK = { level: { least: 0, most: 999 } };
export const LINE_STRIKE = { at: { least: 0, most: 9007199254740992 } };
export const LOAD_BONUS = { bonus: { least: 0, most: 999 } };
export const ROLL_FORTUNE = { dice: { least: 0, most: 20 }, advantage: { least: -4, most: 4 } };
export const WHISPER_REMOVE = { at: { least: 0, most: 9007199254740992 } };
export const SUBJECTS: Record<string, string[]> = {
  "ability.apply": ["card","ability"],
  "ability.drop": ["card","ability"],
  "ability.remove": ["character","ability"],
  "ability.use": ["character","ability"],
  "ability.write": ["character"],
  "action.angle": ["card"],
  "action.assess": ["card"],
  "action.assist": ["card","character"],
  "action.cancel": ["card"],
  "action.harm": ["card"],
  "action.push": ["card"],
  "action.roll": ["card"],
  "action.start": ["character"],
  "action.terms": ["card"],
  "action.trade": ["card"],
  "action.unassist": ["card","character"],
  "action.unpush": ["card"],
  "activity.buy": ["card"],
  "activity.cancel": ["card"],
  "activity.finish": ["card"],
  "activity.roll": ["card"],
  "activity.start": ["character"],
  "activity.tend": ["character","cohort"],
  "activity.terms": ["card"],
  "activity.train": ["character"],
  "advance.ability": ["character"],
  "advance.action": ["character"],
  "armor.set": ["character"],
  "armor.use": ["card"],
  "bargain.accept": ["card","bargain"],
  "bargain.drop": ["card"],
  "bargain.offer": ["card"],
  "base.damage": ["feature"],
  "base.mark": ["feature"],
  "base.remove": ["feature"],
  "boundary.remove": ["boundary"],
  "card.close": ["card"],
  "character.correct": ["character"],
  "character.edit": ["character"],
  "character.hand": ["character","seat"],
  "character.out": ["character"],
  "character.rate": ["character"],
  "character.remove": ["character"],
  "character.return": ["character"],
  "clock.archive": ["clock"],
  "clock.edit": ["clock"],
  "clock.move": ["clock"],
  "clock.remove": ["clock"],
  "clock.reset": ["clock"],
  "clock.show": ["clock"],
  "clock.tick": ["clock"],
  "cohort.harm": ["cohort"],
  "cohort.remove": ["cohort"],
  "cohort.roll": ["cohort"],
  "coin.move": ["character"],
  "consequence.call": ["character"],
  "consequence.name": ["card"],
  "consequence.none": ["card"],
  "consequence.protect": ["card","character"],
  "consequence.reduce": ["card"],
  "consequence.take": ["card"],
  "counter.spend": ["card"],
  "death.confirm": ["character"],
  "death.spare": ["character"],
  "faction.describe": ["faction"],
  "faction.remove": ["faction"],
  "faction.set": ["faction"],
  "flashback.accept": ["card"],
  "flashback.call": ["character"],
  "flashback.decline": ["card"],
  "flashback.reword": ["card"],
  "flashback.rule": ["card"],
  "flashback.take": ["card","character"],
  "flashback.withdraw": ["card"],
  "gear.add": ["character"],
  "gear.remove": ["character","item"],
  "harm.clear": ["character","harm"],
  "harm.mark": ["character"],
  "harm.treat": ["character"],
  "load.bonus": ["character"],
  "load.carry": ["character"],
  "load.choose": ["character"],
  "note.remove": ["note"],
  "note.rename": ["note"],
  "note.share": ["note"],
  "note.write": ["note"],
  "plan.move": ["pin"],
  "playbook.keep": ["character"],
  "playbook.remove": ["playbook"],
  "playbook.use": ["character","playbook"],
  "playbook.use_crew": ["playbook"],
  "push.act": ["card"],
  "push.effect": ["card"],
  "relax": ["character"],
  "relax.confirm": ["card"],
  "relax.join": ["card"],
  "relax.withdraw": ["card"],
  "resistance.pay": ["card"],
  "resistance.roll": ["card"],
  "seat.remove": ["seat"],
  "seat.rename": ["seat"],
  "seat.role": ["seat"],
  "team.cohort": ["card"],
  "team.join": ["card","character"],
  "team.pay": ["card"],
  "team.refuse": ["card"],
  "team.start": ["character"],
  "trauma.choose": ["character"],
  "trouble.drop": ["trouble"],
  "trouble.hold": ["trouble"],
  "trouble.reveal": ["trouble"],
  "vice.indulge": ["character"],
  "vice.overindulge": ["card"],
  "xp.claim": ["character"],
};
