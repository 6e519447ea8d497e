// Moves that wait for the one before them. A run of taps on a stepper leaves as one.

import { say } from "../words.js";

const PAUSE_MS = 700;

let scene = null;
let waiting = [];
/** The sum of the taps on each stepper that have not left yet. */
const steps = new Map();
let pause = null;
let sending = false;

/** Call with each new view. */
export function followOutbox(next) {
  scene = next;
  if (scene.turn === null) waiting = [];
  queueMicrotask(sendNext);
}

/** Send a move, after any steps that came before it. */
export function send(...moves) {
  clearTimeout(pause);
  const changes = [...steps].filter(([_key, amount]) => amount !== 0);
  waiting.push(...changes.map(([key, amount]) => ({ [key]: amount })), ...moves);
  steps.clear();
  sendNext();
  scene.redraw();
}

export function step(key, amount) {
  steps.set(key, (steps.get(key) ?? 0) + amount);
  clearTimeout(pause);
  pause = setTimeout(send, PAUSE_MS);
  scene.redraw();
}

/** By how much a stepper will have changed once all has arrived. */
export function unsent(key, { sent }) {
  return [...waiting, sent].reduce((sum, move) => sum + (move?.[key] ?? 0), steps.get(key) ?? 0);
}

async function sendNext() {
  if (sending || scene.busy || waiting.length === 0) return;
  sending = true;
  const refusal = await scene.play(waiting.shift());
  sending = false;
  if (refusal) scene.toast?.(refusal.words == null ? refusal.message : say(refusal.words, scene));
  sendNext();
}
