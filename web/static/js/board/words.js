// A game's text, in the reader's language.

import { h } from "../dom.js";
import { lookup, pieces } from "../i18n.js";
import { disc } from "./shapes.js";

/** Words as plain text. */
export function say(words, context) {
  return spell(words, context.catalogue, (seat) => context.nameOf(seat)).join("");
}

/** Words to draw, with each player's name beside their disc. */
export function write(words, context) {
  const name = (seat) => h("span.seat-name", {}, disc(seat), h("bdi", {}, context.nameOf(seat)));
  return spell(words, context.catalogue, name);
}

function spell(words, catalogue, name) {
  if (typeof words === "string") return [lookup(catalogue, words)];
  if (words.kind === "name") return [name(words.seat)];
  const values = Object.entries(words.values).map(([slot, value]) => [
    slot,
    typeof value === "object" ? spell(value, catalogue, name) : String(value),
  ]);
  const wording = lookup(catalogue, words.key, words.plural, words.values.count);
  return pieces(wording, Object.fromEntries(values)).flat();
}
