// What a player has filled in stays on the device, since the server sends nobody's answers back.
// Tablets are shared, so there is one draft at most, and only its author is shown it.

import { page, serverTime } from "../page.js";

const SLOT = "tableside.answers";
const KEPT_SECONDS = 12 * 60 * 60;

/** A browser may refuse storage. The form then works all the same, until a reload. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const read = () => stored((storage) => JSON.parse(storage.getItem(SLOT)));
const write = (draft) => stored((storage) => storage.setItem(SLOT, JSON.stringify(draft)));
const erase = () => stored((storage) => storage.removeItem(SLOT));
const isOurs = (draft) => draft?.group === page.group && draft.player === page.player;

/** Erases a draft that is someone else's, or old. */
export function loadDraft() {
  const draft = read();
  const strange = draft && page.player && draft.player !== page.player;
  if (strange || draft?.at < serverTime() - KEPT_SECONDS) erase();
  else if (isOurs(draft)) return new Map(draft.answers);
  return new Map();
}

export function saveDraft(answers) {
  write({ group: page.group, player: page.player, at: serverTime(), answers: [...answers] });
}

/** A player who is moved to another group need not type it all again. */
export function endDraft(nextGroup) {
  const draft = read();
  if (!isOurs(draft)) return;
  if (nextGroup) write({ ...draft, group: nextGroup });
  else erase();
}
