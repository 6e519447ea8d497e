// What tables play, in the reader's language.

import { request } from "./api.js";
import { h } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { page } from "./page.js";

const known = new Map(Object.entries(page.games ?? {}));
const asked = new Map();
let redraw = () => {};

/** A page comes with the words of its games. `draw` is called when those of another arrive. */
export function onGameWords(draw) {
  redraw = draw;
}

export async function loadWords(version) {
  if (!known.has(version)) known.set(version, await request("GET", `/versions/${version}/words`));
  return known.get(version);
}

/** A version's `game`, `title`, `summary`, `cover` and `options`, or nothing while they load. */
export function wordsOf(version) {
  if (!known.has(version) && !asked.has(version)) {
    const askAgainLater = () => asked.delete(version);
    asked.set(version, loadWords(version).then(redraw, askAgainLater));
  }
  return known.get(version);
}

export const titleOf = ({ version, title }) => wordsOf(version)?.title ?? title;

/** A table's game, and its name if it has one. */
export const gameAndName = (table) => [
  h("bdi", {}, titleOf(table)),
  table.name && [" · ", h("bdi", {}, table.name)],
];

/** Whether each table has to say what it plays. */
export const tablesDiffer = ({ tables }) =>
  tables.some(({ game, name }) => name || game !== tables[0].game);

/** Such as "Tables 1–4, 7". */
export function tableNumbers(numbers) {
  if (numbers.length === 1) return _("Table {number}", { number: numbers[0] });
  const firsts = numbers.filter((number) => !numbers.includes(number - 1));
  const lasts = numbers.filter((number) => !numbers.includes(number + 1));
  const runs = firsts.map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`));
  return _("Tables {numbers}", { numbers: runs.join(", ") });
}

export const freeSeats = (count) => ngettext("{count} seat free", "{count} seats free", count);
