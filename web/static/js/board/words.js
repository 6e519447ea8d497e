// A game's text, in the reader's language. With `context.brackets`, "[coin]" is an icon.

import { h } from "../dom.js";
import { _, lookup, pieces } from "../i18n.js";
import { ICON_MARK } from "./fitting.js";
import { disc } from "./shapes.js";
import { iconName, textIcon, withIcons } from "./text_icons.js";

const { lang } = document.documentElement;
const lists = new Intl.ListFormat(lang);
const SPOKEN = "[\\p{L}\\p{N}\\p{S}]";
const BESIDE_AN_ICON = new RegExp(`${SPOKEN}(?=${ICON_MARK})|${ICON_MARK}(?=${SPOKEN})`, "gu");

const languageOf = ({ texts, source }) => (texts[lang] ? lang : source);

/** Words as plain text, with each icon's name set apart from its neighbours. */
export function say(words, context) {
  const { text, icons } = lettered(words, context);
  if (icons.length === 0) return text;
  const apart = text.replace(BESIDE_AN_ICON, "$& ");
  return apart.replaceAll(ICON_MARK, () => iconName(icons.shift(), context));
}

/** Words to measure: their `text`, with `ICON_MARK` in the place of each of their `icons`. */
export function lettered(words, context) {
  const spelt = spell(words, context);
  const letters = (piece) => {
    if (piece.kind === "icon") return ICON_MARK;
    if (piece.kind === "typed") return piece.text.replaceAll(ICON_MARK, "") || _("removed");
    return (piece.kind ? context.nameOf(piece.seat) : piece).replaceAll(ICON_MARK, "");
  };
  return { text: spelt.map(letters).join(""), icons: spelt.filter(({ kind }) => kind === "icon") };
}

/** Words to draw, with each player's name beside their disc. */
export function write(words, context) {
  const drawn = spell(words, context).map((piece) => {
    if (piece.kind === "icon") return textIcon(piece, context);
    if (piece.kind === "typed") return typed(piece);
    if (piece.kind !== "name") return piece;
    return h("span.seat-name", {}, disc(piece.seat), h("bdi", {}, context.nameOf(piece.seat)));
  });
  if (words.kind !== "translated") return drawn;
  return h("span", { lang: languageOf(words), dir: "auto" }, drawn);
}

/** For `JSON.stringify`, so that words stay the same when a text in them is struck. */
export const withTypedById = (_name, value) => (value?.kind === "typed" ? value.id : value);

/** What a player wrote. It has no text once it has been struck or erased. */
const typed = ({ text }) => (text ? h("bdi.typed", {}, text) : h("span.removed", {}, _("removed")));

/** A list of strings, names, icons and typed texts. */
function spell(words, context) {
  const spelt = translate(words, context.catalogue);
  return context.brackets ? spelt.flatMap((each) => (each.kind ? each : withIcons(each))) : spelt;
}

function translate(words, catalogue) {
  if (typeof words === "string") return [lookup(catalogue, words)];
  if (typeof words === "number") return [String(words)];
  if (words.kind === "translated") return [words.texts[languageOf(words)]];
  if (words.kind !== "message") return [words];
  const fill = (value) => {
    if (Array.isArray(value)) return listed(value.map(fill));
    return typeof value === "object" ? translate(value, catalogue) : [String(value)];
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
