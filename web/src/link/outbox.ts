import { signal } from "@preact/signals";
import type { Answer, Command } from "../protocol";
import { inTab } from "./storage";

// After this long the table has moved on. The server remembers a command's id for far longer.
const KEEP_MS = 60 * 60 * 1000;
const RETRY_MS = 1000;

interface Letter {
  command: Command;
  /** The offer that it answers, so that its button cannot be pressed twice. */
  offer?: string;
  at: number;
}

/** Sends a command. It gives no answer if the line is down, or drops before the answer comes. */
type Carrier = (command: Command) => Promise<Answer | undefined>;

function newId() {
  // `crypto.randomUUID` is missing on a plain-HTTP LAN address.
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(36)).join("");
}

/** Commands wait here, through reconnects and reloads, and go one at a time until answered. */
export class Outbox {
  readonly letters = signal<Letter[]>([]);
  /** Why the server wants the first letter sent again later, while it does. */
  readonly delay = signal<string | undefined>(undefined);
  private waiting = new Map<string, (answer: Answer) => void>();
  private sending = false;

  constructor(
    private shelf: string,
    private carry: Carrier,
    private onUnclaimed: (answer: Answer) => void,
  ) {
    this.letters.value = inTab.get<Letter[]>(shelf) ?? [];
  }

  post(name: string, args: Command["args"], offer?: string): Promise<Answer> {
    const command = { id: newId(), name, args };
    this.keep([...this.letters.value, { command, offer, at: Date.now() }]);
    const answer = new Promise<Answer>((resolve) => this.waiting.set(command.id, resolve));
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
    (this.waiting.get(letter.command.id) ?? this.onUnclaimed)(answer);
    this.waiting.delete(letter.command.id);
    this.flush();
  }

  private keep(letters: Letter[]) {
    this.letters.value = letters;
    inTab.set(this.shelf, letters.length > 0 ? letters : undefined);
  }
}
