// Messages are keyed by their English text. A catalogue maps a key to its translation, or, for a
// message with a count, to its forms by plural category.

import { page } from "./page.js";

const plurals = new Intl.PluralRules(document.documentElement.lang);

/** The wording of a message, with its `{slots}` still empty. */
export function lookup(catalogue, key, plural, count) {
  const found = Object.hasOwn(catalogue, key) ? catalogue[key] : null;
  if (!found) return plural && count !== 1 ? plural : key;
  return typeof found === "string" ? found : (found[plurals.select(count)] ?? found.other);
}

/** A message as a list of its pieces, so that a slot can hold an element. */
export function pieces(wording, values) {
  return wording
    .split(/\{(\w+)\}/)
    .map((piece, index) => (index % 2 ? (values[piece] ?? `{${piece}}`) : piece));
}

export function _(key, values = {}) {
  return pieces(lookup(page.messages, key), values).join("");
}

/** A message whose form depends on `count`, which also fills the slot `{count}`. */
export function ngettext(key, plural, count, values = {}) {
  return pieces(lookup(page.messages, key, plural, count), { ...values, count }).join("");
}

/** Someone's name, fenced off so that its writing direction cannot disturb the text around it. */
export const isolate = (name) => `\u2068${name}\u2069`;
