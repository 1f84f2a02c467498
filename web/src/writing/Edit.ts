/** One person's typing in a shared text, from the first key until it is stored. */

import { batch, computed, signal } from "@preact/signals";
import { getIn } from "immutable-json-patch";
import { toast } from "../controls/Toasts";
import { newSecret } from "../link/api";
import { latestView, send } from "../link/connection";
import { type Draft, draftNamed } from "../link/drafts";
import type { Answer } from "../protocol";
import { isOverlap, joined, merge, type Overlap } from "./merge";
import type { Text } from "./texts";

const PAUSE_MS = 1200;
// For this long after saving, a writer is told if their words are replaced.
const RECENT_MS = 30 * 60 * 1000;

export interface Typed {
  text: string;
  /** The stored text that `text` is an edit of. */
  was: string;
  /** A save that has not been answered. Sent again under the same id, it cannot count twice. */
  sent?: { id: string; text: string };
  /** What it is for, so that it can be saved without its field on screen. */
  of?: Text;
  byGm?: boolean;
}

export class Edit {
  /** Undefined once its note, character or card has gone. */
  readonly stored = computed(() => {
    const { path } = this.of;
    const holder = getIn<Record<string, string> | undefined>(latestView.value, path.slice(0, -1));
    return holder && (holder[path.at(-1) ?? ""] ?? "");
  });
  /** Where someone else has changed the same words. Nothing is saved until these are settled. */
  readonly overlaps = signal<Overlap[]>([]);
  readonly refusal = signal<Answer | undefined>(undefined);
  /** How many fields on screen show it. */
  readonly fields = signal(0);
  private readonly draft: Draft<Typed | null>;
  private lastSaved: (Typed & { at: number }) | undefined;
  private composing = false;
  private sending = false;
  /** Another save was asked for while one was on its way. */
  private hurried = false;
  private timer: number | undefined;

  constructor(public of: Text) {
    this.draft = draftNamed<Typed | null>(of.id, null);
    this.stored.subscribe(() => {
      this.catchUp();
      this.noticeLoss();
      // What held it up may be over: its note is back, or the other writer has given way.
      if (this.isTyped && !of.isMove) this.saveSoon();
    });
    if (this.draft.value && !of.isMove) this.save();
  }

  get value() {
    return this.draft.value?.text ?? this.stored.value ?? "";
  }

  /** For a form to send. The server refuses it if it would wipe out words that were not seen. */
  get args() {
    return { text: this.value, was: this.draft.value?.was ?? this.value };
  }

  get isTyped() {
    return this.draft.value !== null;
  }

  /** Why what was typed will not be saved by itself, if it will not. */
  get problem() {
    if (!this.draft.value) return undefined;
    if (this.stored.value === undefined) return "What it was for is no longer there.";
    if (this.overlaps.value.length > 0) return "Someone else changed the same words.";
    return this.refusal.value?.message;
  }

  set(text: string) {
    this.keep({ was: this.stored.value ?? "", ...this.draft.value, text });
    this.catchUp();
    if (!this.of.isMove) this.saveSoon();
  }

  clear() {
    batch(() => {
      this.draft.clear();
      this.overlaps.value = [];
      this.refusal.value = undefined;
    });
  }

  /** Returns what to call when the field goes. */
  showInField() {
    this.fields.value += 1;
    return () => {
      this.fields.value -= 1;
      this.composing = false;
      this.save();
    };
  }

  /** Changing a field's text under an input method would end the word that it is composing. */
  compose(composing: boolean, text: string) {
    this.composing = composing;
    this.set(text);
  }

  settle(choose: (overlap: Overlap) => string) {
    const [typed, stored] = [this.draft.value, this.stored.value];
    if (!typed || stored === undefined) return;
    const text = joined(merge(typed.was, typed.text, stored, this.of.long), choose);
    this.keep({ text, was: stored });
    this.save();
  }

  async save() {
    clearTimeout(this.timer);
    this.catchUp();
    const [typed, { saving }] = [this.draft.value, this.of];
    this.hurried = this.sending;
    if (!typed || !saving || this.sending) return;
    if (!typed.sent && (typed.was !== this.stored.value || typed.was === typed.text)) return;

    const { was, sent = { id: newSecret(), text: typed.text } } = typed;
    this.keep({ ...typed, sent });
    this.sending = true;
    const args = { ...saving.args, [saving.as]: sent.text, was };
    const answer = await send(saving.name, args, { id: sent.id, quiet: true });
    this.sending = false;

    if (answer.ok) {
      const since = this.lastSaved?.text === was ? this.lastSaved.was : was;
      this.lastSaved = { was: since, text: sent.text, at: Date.now() };
    }
    const text = this.draft.value?.text;
    if (text === undefined) return;
    this.keep({ text, was: answer.ok ? sent.text : was });
    this.refusal.value = answer.ok || answer.code === "stale" ? undefined : answer;
    this.catchUp();
    if (this.refusal.value && text === sent.text) return;
    if (this.hurried) this.save();
    else this.saveSoon();
  }

  private saveSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  /** Take in others' edits. While a save is unanswered, they cannot be told from our own. */
  private catchUp() {
    const [typed, stored] = [this.draft.value, this.stored.value];
    if (stored === undefined) {
      // It may be a secret from someone who is no longer a GM.
      if (typed?.byGm && latestView.value?.you.role !== "gm") this.clear();
      return;
    }
    if (!typed || typed.sent || this.composing) return;
    const pieces = merge(typed.was, typed.text, stored, this.of.long);
    const overlaps = pieces.filter(isOverlap);
    if (overlaps.length + this.overlaps.value.length > 0) this.overlaps.value = overlaps;
    if (overlaps.length > 0) return;
    const text = pieces.join("");
    if (text === stored) this.clear();
    else if (typed.was !== stored) this.keep({ text, was: stored });
  }

  private noticeLoss() {
    const [saved, stored] = [this.lastSaved, this.stored.value];
    if (!saved || this.sending || stored === undefined || Date.now() - saved.at > RECENT_MS) return;
    if (this.of.isMove || !merge(saved.was, saved.text, stored, this.of.long).some(isOverlap))
      return;
    this.lastSaved = undefined;
    toast(`Words that you wrote for “${this.of.owner}” were replaced. See “Earlier versions”.`);
  }

  private keep(typed: Typed) {
    this.draft.set({ ...typed, of: this.of, byGm: latestView.value?.you.role === "gm" });
  }
}
