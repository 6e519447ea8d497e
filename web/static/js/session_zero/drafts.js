// What a player has filled in stays on the device, since the server sends nobody's answers back.
// Tablets are shared, so there is one draft at most, and only its author is shown it.

import { page, serverTime } from "../page.js";
import { onDevice } from "../storage.js";
import { carriedOver } from "./rewording.js";

const SLOT = "tableside.answers";
const KEPT_SECONDS = 12 * 60 * 60;

const read = () => onDevice((storage) => JSON.parse(storage.getItem(SLOT)));
const write = (draft) => onDevice((storage) => storage.setItem(SLOT, JSON.stringify(draft)));
const erase = () => onDevice((storage) => storage.removeItem(SLOT));
const isOurs = (draft) => draft?.group === page.group && draft.player === page.player;

/** Erases a draft that is someone else's or old, or that does not say what it answers. */
function load() {
  const draft = read();
  const strange = draft && page.player && draft.player !== page.player;
  if (strange || !draft?.questions || draft.at < serverTime() - KEPT_SECONDS) erase();
  else if (isOurs(draft)) return draft;
  return {};
}

export class Draft {
  constructor({ questions = [], answers, sent, unsent = false } = load()) {
    this.questions = questions;
    this.answers = new Map(answers);
    /** What this device last sent to this group, or null. */
    this.sent = sent ? new Map(sent) : null;
    /** Whether something was filled in after that. */
    this.unsent = unsent;
  }

  /** Keep only what holds for these questions. Returns the keys of the answers that did not. */
  follow(questions) {
    const before = this.questions;
    if (JSON.stringify(before) === JSON.stringify(questions)) return [];
    const filled = [...this.answers.keys()];
    this.questions = questions;
    this.answers = carriedOver(this.answers, before, questions);
    this.sent &&= carriedOver(this.sent, before, questions);
    if (filled.length > 0) this.save();
    return filled.filter((key) => !this.answers.has(key));
  }

  set(key, answer) {
    this.answers.set(key, answer);
    this.unsent = true;
    this.save();
  }

  /** Takes a copy from the moment of sending, since typing may have gone on. It does not save. */
  markSent(sent) {
    this.sent = carriedOver(sent.answers, sent.questions, this.questions);
    this.unsent = JSON.stringify([...this.sent]) !== JSON.stringify([...this.answers]);
  }

  revert() {
    this.answers = new Map(this.sent);
    this.unsent = false;
    this.save();
  }

  save() {
    const { questions, unsent } = this;
    const [answers, sent] = [this.answers, this.sent].map((map) => map && [...map]);
    const owner = { group: page.group, player: page.player, at: serverTime() };
    write({ ...owner, questions, answers, sent, unsent });
  }
}

/** A player who is moved to another group need not type it all again. */
export function endDraft(nextGroup) {
  const draft = read();
  if (!isOurs(draft)) return;
  if (nextGroup) write({ ...draft, group: nextGroup, sent: null });
  else erase();
}
