// The steps of a match in one view, as far as they have been loaded.

import { request } from "../api.js";
import { page } from "../page.js";
import { CROWD } from "../phrases.js";

const KEPT_ANNOUNCEMENTS = 8;

export class Timeline {
  steps = [];
  diverged = false;
  refusal = null;
  #loading = false;

  /** `seat` is null for the public view. `changed` is called whenever there is more to show. */
  constructor(seat, changed) {
    this.seat = seat;
    this.changed = changed;
  }

  /** The server sends a chunk at a time, and may begin before the step that was asked for. */
  async load() {
    if (this.#loading) return;
    this.#loading = true;
    this.refusal = null;
    while (this.steps.length <= page.last && !this.refusal) {
      const query = `step=${this.steps.length}${this.seat === null ? "" : `&seat=${this.seat}`}`;
      try {
        const chunk = await request("GET", `/groups/${page.group}/replay?${query}`);
        this.steps.splice(chunk.first, chunk.steps.length, ...chunk.steps);
        this.diverged = chunk.diverged;
      } catch (refusal) {
        this.refusal = refusal;
      }
      this.changed();
    }
    this.#loading = false;
  }

  /** Where playing goes from a step: to the next, or past a crowd's answers to the last of them. */
  after(number) {
    let next = number + 1;
    while (this.#isAnswer(next) && this.#isAnswer(next + 1)) next += 1;
    return next;
  }

  #isAnswer(number) {
    const [before, step] = this.steps.slice(number - 1, number + 1);
    if (!step || step.seats <= CROWD || step.woke) return false;
    return step.acting.length === before.acting.length - 1 && step.announcements.length === 0;
  }

  /** A step as the state of a group, which is what the board draws. It offers no move. */
  state(number) {
    const { view, acting, time, seats, out, teams } = this.steps[number];
    const log = this.steps.slice(0, number + 1).flatMap((step) => step.announcements);
    const over = number === page.last;
    return {
      phase: over ? "finished" : "playing",
      seats: page.seats.slice(0, seats),
      out,
      teams,
      you: null,
      view,
      moves: [],
      turn: null,
      acting: over ? [] : acting,
      log: log.slice(-KEPT_ANNOUNCEMENTS),
      result: over ? page.result : null,
      time,
    };
  }
}
