// A game's text, in the reader's language.

import { h } from "../dom.js";
import { lookup, pieces } from "../i18n.js";
import { disc } from "./shapes.js";

const { lang } = document.documentElement;
const lists = new Intl.ListFormat(lang);

const languageOf = ({ texts, source }) => (texts[lang] ? lang : source);

/** Words as plain text. */
export function say(words, context) {
  return spell(words, context.catalogue, (seat) => context.nameOf(seat)).join("");
}

/** Words to draw, with each player's name beside their disc. */
export function write(words, context) {
  if (words.kind === "translated") {
    return h("span", { lang: languageOf(words), dir: "auto" }, say(words, context));
  }
  const name = (seat) => h("span.seat-name", {}, disc(seat), h("bdi", {}, context.nameOf(seat)));
  return spell(words, context.catalogue, name);
}

function spell(words, catalogue, name) {
  if (typeof words === "string") return [lookup(catalogue, words)];
  if (typeof words === "number") return [String(words)];
  if (words.kind === "name") return [name(words.seat)];
  if (words.kind === "translated") return [words.texts[languageOf(words)]];
  const fill = (value) => {
    if (Array.isArray(value)) return listed(value.map(fill));
    return typeof value === "object" ? spell(value, catalogue, name) : [String(value)];
  };
  const values = Object.entries(words.values).map(([slot, value]) => [slot, fill(value)]);
  const wording = lookup(catalogue, words.key, words.plural, words.values.count);
  return pieces(wording, Object.fromEntries(values)).flat();
}

/** Items that are each a list of pieces, with the language's commas and "and" between them. */
function listed(items) {
  return lists
    .formatToParts(items.map((_item, index) => String(index)))
    .flatMap(({ type, value }) => (type === "element" ? items[value] : value));
}
