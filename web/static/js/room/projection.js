// The projector's view of the room: its one code, and what goes on at each table.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { qrImage } from "../sharing.js";
import { gameAndName } from "../table_games.js";

const MOST_ROWS = 8;
const MOST_GAMES_ON_A_PAGE = 6;

/** `turns` counts the pages that have been turned. */
export function roomView(event, turns) {
  const tables = event.tables.filter(({ outgrown }) => !outgrown);
  return h(
    "div.projected-room",
    {},
    h(
      "section.room-code",
      {},
      qrImage({ code: event.room, number: 0 }),
      h("p.code", {}, event.room),
    ),
    tables.length <= MOST_ROWS ? rows(tables) : byGame(tables, turns),
  );
}

function seatsOf({ taken, seats, playing, waiting }) {
  if (taken) return { state: "filling", text: `${taken}/${seats}` };
  if (waiting) return { state: "busy", text: `${seats}/${seats}` };
  return playing ? { state: "busy", text: "▶" } : { state: "free", text: `0/${seats}` };
}

function rows(tables) {
  const row = (table) => {
    const { state, text } = seatsOf(table);
    return h(
      "li",
      { key: table.number, class: state },
      h("strong.room-tile", { class: state }, table.number),
      h("span.room-game", {}, gameAndName(table)),
      h("span", {}, text === "▶" ? _("Playing") : text),
    );
  };
  return h("ul.room-rows", { "aria-label": _("Tables") }, tables.map(row));
}

function byGame(tables, turns) {
  const kindOf = ({ game, name }) => `${game} ${name}`;
  const kinds = [...new Set(tables.map(kindOf))];
  const pages = Math.ceil(kinds.length / MOST_GAMES_ON_A_PAGE);
  const size = Math.ceil(kinds.length / pages);
  const current = turns % pages;
  const shown = kinds
    .slice(current * size, (current + 1) * size)
    .map((kind) => tables.filter((table) => kindOf(table) === kind));
  return h(
    "div.room-games",
    { vars: layout(shown) },
    shown.map((alike) =>
      h("section", {}, h("h2.room-game", {}, gameAndName(alike[0])), h("ul", {}, alike.map(tile))),
    ),
    pages > 1 &&
      h("p.projected-pages", {}, _("Page {page} of {pages}", { page: current + 1, pages })),
  );
}

function tile(table) {
  const { state, text } = seatsOf(table);
  return h("li.room-tile", { key: table.number, class: state }, table.number, h("small", {}, text));
}

/** The fewest columns, and so the largest tiles, with which these games' tables fit the height. */
function layout(games) {
  const [HEADING, HEIGHT_BY_WIDTH] = [0.7, 0.8];
  const height = (columns) =>
    games.reduce((sum, { length }) => sum + Math.ceil(length / columns) + HEADING, 0);
  let columns = 6;
  while (height(columns) > columns * HEIGHT_BY_WIDTH) columns += 1;
  return { columns };
}
