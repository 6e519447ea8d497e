// An event with too many tables for a card each: a tile for every table, and the cards that matter.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { byTrouble, worstTrouble } from "./attention.js";

const MOST_CARDS = 30;
const MOST_TROUBLED = 6;

let showsAll = false;

export const isLarge = ({ tables }) => tables.length > MOST_CARDS;

const chosenNumber = () => Number(location.hash.replace("#table-", ""));

const stateNames = () => ({
  trouble: _("Needs attention"),
  playing: _("Playing"),
  waiting: _("Waiting"),
  empty: _("Empty"),
});

const SIGNS = { trouble: "!", playing: "▶", waiting: "…", empty: "" };

function stateOf(table) {
  if (worstTrouble(table)) return "trouble";
  if (table.playing.length || table.unlisted?.playing) return "playing";
  return table.waiting.length || table.unlisted?.waiting ? "waiting" : "empty";
}

export function overview(tables) {
  const names = stateNames();
  const states = tables.map(stateOf);
  const key = Object.keys(names).map((state) => {
    const count = states.filter((each) => each === state).length;
    const sign = h("i.table-tile", { class: state, "aria-hidden": true }, SIGNS[state]);
    return h("li", {}, sign, names[state], h("strong", {}, count));
  });
  return h(
    "nav.panel.overview",
    { key: "overview", "aria-label": _("All tables") },
    h("ul.overview-key", {}, key),
    h(
      "div.table-tiles",
      {},
      tables.map((table, at) => tile(table, states[at], names)),
    ),
  );
}

function tile(table, state, names) {
  const { number, seats } = table;
  const trouble = worstTrouble(table)?.text ?? names[state];
  const label = _("Table {number}: {trouble}", { number, trouble });
  const props = { href: `#table-${number}`, title: label, "aria-label": label };
  const taken = table.waiting.at(-1)?.seats.length;
  const note = state === "waiting" && taken && seats < 10 ? `${taken}/${seats}` : SIGNS[state];
  return h(
    "a.table-tile",
    { key: number, class: state, "aria-current": number === chosenNumber(), ...props },
    number,
    note && h("small", {}, note),
  );
}

/** The table whose tile was pressed, and then those in the worst trouble. */
export function tablesWithCards(tables) {
  if (showsAll) return tables;
  const chosen = tables.filter(({ number }) => number === chosenNumber());
  return [...new Set([...chosen, ...byTrouble(tables).slice(0, MOST_TROUBLED)])];
}

export function cardsSwitch(redraw) {
  const onclick = () => {
    showsAll = !showsAll;
    redraw();
  };
  return h(
    "p.row.spread",
    { key: "switch" },
    h("span.quiet", {}, !showsAll && _("Press a table to see who is at it.")),
    h("button.button.small", { onclick }, showsAll ? _("Show fewer") : _("Show every table")),
  );
}
