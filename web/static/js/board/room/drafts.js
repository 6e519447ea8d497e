// What has been typed and not yet accepted. It is kept for this tab, so that it outlasts a reload.

import { inTab } from "../../storage.js";

const SLOT = `tableside.typed ${location.pathname}`;

/** `{ turn, texts }`: the turn that they were typed in, and each text by the question it answers. */
let kept = inTab((storage) => JSON.parse(storage.getItem(SLOT)));

export const draftFor = (question) => kept?.texts[question] ?? "";

export function keepDraft(turn, question, text) {
  kept = { turn, texts: { ...kept?.texts, [question]: text } };
  inTab((storage) => storage.setItem(SLOT, JSON.stringify(kept)));
}

/** A turn ends when its move is accepted or its time is up, and its drafts end with it. */
export function dropDraftsUnlessOf(turn) {
  if (!kept || kept.turn === turn) return;
  kept = null;
  inTab((storage) => storage.removeItem(SLOT));
}
