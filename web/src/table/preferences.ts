/** Switches that belong to this browser. */

import { effect, signal } from "@preact/signals";
import { inBrowser } from "../link/storage";

function preference(name: string, usual: boolean) {
  const on = signal(inBrowser.get<boolean>(name) ?? usual);
  effect(() => inBrowser.set(name, on.value === usual ? undefined : on.value));
  return on;
}

export const soundOn = preference("sound", false);
export const shortcutsOn = preference("shortcuts", true);

const NOTES_HZ = [660, 880];
let audio: AudioContext | undefined;

export function chime() {
  if (!soundOn.value) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [beat, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + beat * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
