// What has been typed and not yet accepted. It is kept for this tab, so that it outlasts a reload.

const SLOT = `tableside.typed ${location.pathname}`;

/** `{ turn, texts }`: the turn that they were typed in, and each text by the question it answers. */
let kept = stored((storage) => JSON.parse(storage.getItem(SLOT)));

/** A browser may refuse storage. A draft then lasts until a reload. */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const draftFor = (question) => kept?.texts[question] ?? "";

export function keepDraft(turn, question, text) {
  kept = { turn, texts: { ...kept?.texts, [question]: text } };
  stored((storage) => storage.setItem(SLOT, JSON.stringify(kept)));
}

/** A turn ends when its move is accepted or its time is up, and its drafts end with it. */
export function dropDraftsUnlessOf(turn) {
  if (!kept || kept.turn === turn) return;
  kept = null;
  stored((storage) => storage.removeItem(SLOT));
}
