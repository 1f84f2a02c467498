import { computed, signal } from "@preact/signals";
import { type Answer, SUBJECTS, type Command as WireCommand } from "../protocol";
import { newSecret } from "./api";
import { clearSpent, type Spent } from "./draftStore";
import type { Press } from "./press";
import { inTab } from "./storage";

// After this long the table has moved on. The server remembers a command's id for far longer.
const KEEP_MS = 60 * 60 * 1000;
const RETRY_MS = 1000;
// Most answers come sooner, and showing those moves as waiting would only flicker.
const OVERDUE_MS = 150;

type Args = Record<string, unknown>;
export type Command = WireCommand & { args: Args };

export interface Letter {
  command: Command;
  /** The offer that it answers, whose button is busy meanwhile. */
  offer?: string;
  labels?: Press["labels"];
  /** What it was typed in. They are cleared once it is stored, even after a reload. */
  drafts?: Spent;
  at: number;
}

export interface Posting extends Pick<Letter, "offer" | "drafts"> {
  /** For a command that an earlier page may have sent. */
  id?: string;
}

/** Sends a command. It gives no answer if the line is down, or drops before the answer comes. */
type Carrier = (command: Command) => Promise<Answer | undefined>;

/** Whether two commands do the same kind of thing to the same character, card or clock. */
function isAlike(a: Command, b: Command) {
  return a.name === b.name && (SUBJECTS[a.name] ?? []).every((id) => a.args[id] === b.args[id]);
}

/** Commands wait here, through reconnects and reloads, and go one at a time until answered. */
export class Outbox {
  readonly letters = signal<Letter[]>([]);
  /** Why the server wants the first letter sent again later, while it does. */
  readonly delay = signal<string | undefined>(undefined);
  private readonly late = signal(true);
  /** The letters, once they have waited long enough to be worth showing. */
  readonly overdue = computed(() => (this.late.value ? this.letters.value : []));
  private lateTimer: number | undefined;
  private waiting = new Map<string, ((answer: Answer) => void)[]>();
  private sending = false;

  constructor(
    private shelf: string,
    private carry: Carrier,
    private onUnclaimed: (answer: Answer) => void,
  ) {
    this.letters.value = inTab.get<Letter[]>(shelf) ?? [];
  }

  /** A command that is already waiting is not queued again, unless its control counts presses. */
  post(name: string, args: Args, posting: Posting, press?: Press): Promise<Answer> {
    const { id: given = newSecret(), ...details } = posting;
    const command = { id: given, name, args };
    const twin = press?.repeats ? undefined : this.twinOf(command);
    if (!twin) {
      this.keep([
        ...this.letters.value,
        { command, ...details, labels: press?.labels, at: Date.now() },
      ]);
    }
    const { id } = twin ?? command;
    const answer = new Promise<Answer>((resolve) =>
      this.waiting.set(id, [...(this.waiting.get(id) ?? []), resolve]),
    );
    this.flush();
    return answer;
  }

  async flush() {
    const letter = this.letters.value[0];
    if (this.sending || !letter) return;
    this.sending = true;
    const expired = Date.now() - letter.at > KEEP_MS;
    const answer: Answer | undefined = expired
      ? { ok: false, code: "stale", message: "A move waited too long, and was not sent again." }
      : await this.carry(letter.command);
    this.sending = false;

    const later = answer?.code === "unavailable" || answer?.code === "rate_limited";
    this.delay.value = later ? answer.message : undefined;
    if (!answer || later) {
      setTimeout(() => this.flush(), RETRY_MS);
      return;
    }
    this.keep(this.letters.value.slice(1));
    if (answer.ok && letter.drafts) clearSpent(letter.drafts);
    for (const tell of this.waiting.get(letter.command.id) ?? [this.onUnclaimed]) tell(answer);
    this.waiting.delete(letter.command.id);
    this.flush();
  }

  /** Rewrite the letters behind the first, none of which has been sent. */
  amend(rewrite: (letter: Letter) => Letter) {
    this.keep(this.letters.value.map((letter, place) => (place > 0 ? rewrite(letter) : letter)));
  }

  /** Only the last of its kind counts: Bad, Good and Bad again has to end on Bad. */
  private twinOf(command: Command) {
    const last = this.letters.value.findLast((each) => isAlike(each.command, command))?.command;
    return JSON.stringify(last?.args) === JSON.stringify(command.args) ? last : undefined;
  }

  private keep(letters: Letter[]) {
    if (this.letters.value.length === 0) {
      this.late.value = false;
      clearTimeout(this.lateTimer);
      this.lateTimer = setTimeout(() => {
        this.late.value = true;
      }, OVERDUE_MS);
    }
    this.letters.value = letters;
    inTab.set(this.shelf, letters.length > 0 ? letters : undefined);
  }
}
