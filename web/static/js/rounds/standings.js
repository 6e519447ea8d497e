// The standings and the podium, for a phone, the projector and the event page.

import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { icon } from "../icons.js";

const STEPS = [1, 2, 3];
const MOST_ON_A_STEP = 3;

export const pointsText = (count) => ngettext("{count} point", "{count} points", count);

/** `you` is the viewer's id, and `name` draws a row's name in another way than as text. */
export function standingsTable(rows, { you, name = (row) => h("bdi", {}, row.name) } = {}) {
  const heading = (style, short, title) =>
    h("th", { scope: "col", class: style }, h("abbr", { title }, short));
  const line = (row) =>
    h(
      "tr",
      { key: row.player, class: row.player === you ? "own" : row.status !== "in" && "absent" },
      h("td.rank", {}, row.rank),
      h("th.name", { scope: "row" }, h("span", {}, name(row), statusNote(row))),
      h("td.record", {}, `${row.wins + row.byes}–${row.draws}–${row.losses}`),
      h("td.opponents", {}, row.opponents_points),
      h("td.points", {}, row.points),
    );
  const head = h(
    "tr",
    {},
    heading("rank", "#", _("Place")),
    h("th.name", { scope: "col" }, _("Player")),
    heading("record", _("W–D–L"), _("Wins, draws and losses")),
    heading("opponents", _("Opp."), _("Opponents' points")),
    heading("points", _("Pts"), _("Points")),
  );
  return h(
    "table.ranking",
    { key: "ranking", "aria-label": _("Standings") },
    h("thead", {}, head),
    h("tbody", {}, rows.map(line)),
  );
}

export function statusNote({ status }) {
  const text = { out: _("dropped out"), gone: _("away"), removed: _("removed") }[status];
  return text && h("small", {}, text);
}

export const scoring = ({ points }) =>
  h(
    "p.scoring",
    { key: "scoring" },
    _(
      "Points: {win} for a win or a bye, {draw} for a draw or a shared win, {loss} for a loss.",
      points,
    ),
    " ",
    _("Ties are broken by Opp., the sum of the points of everyone you have played against."),
  );

/** The first three places. Equals share a step, which leaves the next one out. */
export function podium({ standings }) {
  const step = (rank) => {
    const rows = standings.filter((row) => row.rank === rank);
    return (
      rows.length > 0 &&
      h(
        "li",
        { key: rank, class: `place-${rank}` },
        rank === 1 && icon("crown"),
        rows.slice(0, MOST_ON_A_STEP).map(({ name }) => h("bdi", {}, name)),
        rows.length > MOST_ON_A_STEP && h("small", {}, _("and others")),
        h("p.step", {}, h("strong", {}, rank), pointsText(rows[0].points)),
      )
    );
  };
  return h("ol.final-podium", { key: "podium", "aria-label": _("Podium") }, STEPS.map(step));
}
