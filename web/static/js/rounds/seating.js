// Who sits where, on the projector: a card for each table, or in a large room a list by name.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { icon } from "../icons.js";
import { wordsOf } from "../table_games.js";
import { namesIn } from "./progress.js";

const MOST_CARDS = 12;
const MOST_LINES = 16;
const NAME_ROWS = 17;
const SHORT_NAME = 9;

const byName = new Intl.Collator(document.documentElement.lang, { numeric: true });

/** One page of a long list, and its number if there are more. `turns` counts pages turned. */
export function paged(items, most, turns) {
  const pages = Math.ceil(items.length / most) || 1;
  const size = Math.ceil(items.length / pages);
  const at = turns % pages;
  const label = _("Page {page} of {pages}", { page: at + 1, pages });
  return [items.slice(at * size, (at + 1) * size), pages > 1 && h("p.projected-pages", {}, label)];
}

export function seating(state, turns) {
  const { groups, byes } = state;
  const cards = groups.length + Math.sign(byes.length);
  const varied = groups.some(({ game }) => game !== groups[0].game);
  const columns = cards <= 6 ? Math.min(cards, 2) : cards <= 9 ? 3 : 4;
  const tallest = Math.max(byes.length, ...groups.map(({ players }) => players.length));
  const lines = Math.ceil(cards / columns) * (tallest + 1 + varied);
  if (cards > MOST_CARDS || lines > MOST_LINES + columns) return byNames(state, turns);
  return h(
    "ul.seating-cards",
    { vars: { columns, lines } },
    groups.map((group) => tableCard(state, group, varied)),
    byes.length > 0 && card("bye", "over", _("Bye"), null, byes.map(namesIn(state)).map(line)),
  );
}

const line = (name) => h("li", {}, h("bdi", {}, name));

function tableCard(state, { group, table, version, players, live, outcomes }, varied) {
  const nameOf = namesIn(state);
  const lines = players.map((player, seat) =>
    h(
      "li",
      {},
      h("bdi", {}, nameOf(player)),
      ["win", "shared"].includes(outcomes[seat]) && icon("crown"),
    ),
  );
  const game = varied && h("p", {}, h("bdi", {}, wordsOf(version)?.title));
  return card(group, !live && "over", _("Table {number}", { number: table }), game, lines);
}

const card = (key, style, title, note, lines) =>
  h("li", { key, class: style }, h("h3", {}, title), note, h("ul", {}, lines));

function byNames(state, turns) {
  const nameOf = namesIn(state);
  const seated = state.groups.flatMap(({ table, players, live }) =>
    players.map((player) => ({ player, table, live })),
  );
  const everyone = [...seated, ...state.byes.map((player) => ({ player, table: _("Bye") }))];
  everyone.sort((one, other) => byName.compare(nameOf(one.player), nameOf(other.player)));
  const columns = everyone.every(({ player }) => nameOf(player).length <= SHORT_NAME) ? 4 : 3;
  const [shown, pages] = paged(everyone, columns * NAME_ROWS, turns);
  const entry = ({ player, table, live }) =>
    h(
      "li",
      { key: player, class: !live && "over" },
      h("strong", {}, table),
      h("bdi", {}, nameOf(player)),
    );
  const rows = Math.ceil(shown.length / columns);
  return [
    h("ul.seating-names", { "aria-label": _("Who sits where"), vars: { rows } }, shown.map(entry)),
    pages,
  ];
}
