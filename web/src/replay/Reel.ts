import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import { toast } from "../controls/Toasts";
import { ask } from "../link/connection";
import { continued } from "../link/lines";
import { past } from "../link/view";
import type { Replay, Step, View } from "../protocol";
import { backToLive, replayedAt, replaying } from "./moment";

const STEPS_AHEAD = 30;
const LINES_SHOWN = 60;

/** Moves through the past, and shows each moment as it comes to it. */
export class Reel {
  readonly at = replayedAt;
  private ahead: Step[] = [];
  private wanted?: number;
  private seeking = false;

  /** While one request is out, only the last of any later ones is kept: a drag makes hundreds. */
  async seek(at: number) {
    this.wanted = at;
    if (this.seeking) return;
    this.seeking = true;
    while (this.wanted !== undefined) {
      const asked = this.wanted;
      this.wanted = undefined;
      const moment = await this.fetch(asked, 0);
      if (!moment || !replaying.value) break;
      // Nobody has a seat in the past, so nothing there can be pressed.
      const view: View = { ...moment.view, you: { role: "spectator", seat: null } };
      past.value = { view, lines: moment.lines };
      this.at.value = moment.at;
      this.ahead = [];
    }
    this.seeking = false;
  }

  /** Show the next move, and give it. There is none at the end of the record. */
  async step() {
    const from = this.at.value;
    if (from === undefined) return undefined;
    if (this.ahead.length === 0) {
      const steps = (await this.fetch(from, STEPS_AHEAD))?.steps ?? [];
      if (this.at.value !== from) return this.ahead[0];
      this.ahead = steps;
    }
    const step = this.ahead.shift();
    if (!step || !past.value) return undefined;
    past.value = {
      view: immutableJSONPatch<View>(past.value.view, step.patch as JSONPatchDocument),
      lines: continued(past.value.lines, step.lines, performance.now()).slice(-LINES_SHOWN),
    };
    this.at.value = step.at;
    return step;
  }

  private fetch(at: number, steps: number) {
    return ask<Replay>(`/replay?at=${at}&steps=${steps}`).catch((error: Error) => {
      toast(error.message);
      if (!past.value) backToLive();
    });
  }
}
