// What the designer has changed and not saved yet. All but the files outlasts a reload.

import { page } from "../page.js";
import { inTab } from "../storage.js";

const SLOT = `tableside.editor.${page.account}.${page.game ?? page.kind}`;
const SAVED = { title: "", summary: "", rules: "", setup: page.setup, note: "", ...page.design };

const kept = page.editable && inTab((storage) => JSON.parse(storage.getItem(SLOT)));

export const draft = {
  /** Any of `title`, `summary`, `rules`, `setup`, `sheet` and `note`. */
  changes: kept?.changes ?? {},
  /** The version that they were made to, or null if they are to be saved over any. */
  after: kept?.after ?? page.version,
  /** By the names under which they are sent. */
  files: new Map(),
  /** What the server last objected to: `{ message, code, mistakes, sheet }`, or null. */
  refusal: null,
};

/** A sheet that came in a zip is known here only once the server has objected to it. */
export const current = (name) =>
  draft.changes[name] ?? (name === "sheet" ? draft.refusal?.sheet : null) ?? SAVED[name];

export const isChanged = () =>
  draft.files.size > 0 || Object.keys(draft.changes).some((name) => name !== "note");

export function change(name, value) {
  draft.changes[name] = value;
  const { changes, after } = draft;
  inTab((storage) => storage.setItem(SLOT, JSON.stringify({ changes, after })));
}

export function discard() {
  Object.assign(draft, { changes: {}, after: page.version, files: new Map(), refusal: null });
  inTab((storage) => storage.removeItem(SLOT));
}

export const mistakes = () => draft.refusal?.mistakes ?? [];

/** Those that can be marked in the sheet which is shown. */
export const mistakesIn = (row) =>
  draft.refusal?.sheet ? mistakes().filter((each) => each.row === row) : [];

export function forgetMistakes(row) {
  if (draft.refusal?.sheet) draft.refusal.mistakes = mistakes().filter((each) => each.row !== row);
}
