// The people of one group. A crowd is counted, and searched by name.

import { h, render } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { CROWD, playerCount, seatName } from "../phrases.js";
import { playerMenu } from "./players.js";

const LISTED = 12;

/** By group, what has been typed and whether everyone is listed. It outlasts each snapshot. */
const searches = new Map();

export function roster(event, group, waiting) {
  const tags = (seats) => seats.map((index) => nameTag(event, group, index, waiting));
  if (group.seats.length <= CROWD) return h("div.row", {}, tags([...group.seats.keys()]));

  if (!searches.has(group.id)) searches.set(group.id, { typed: "", all: false });
  const search = searches.get(group.id);
  const change = (within, changed) => {
    Object.assign(search, changed);
    render(within.closest(".roster").querySelector(".roster-found"), results());
  };
  const results = () => {
    const found = seatsFound(group, search.typed);
    const onclick = ({ target }) => change(target, { all: !search.all });
    const label = search.all ? _("Show fewer") : _("Show all {count}", { count: found.length });
    return [
      tags(search.all ? found : found.slice(0, LISTED)),
      found.length > LISTED && h("button.link", { key: "all", "data-stays": true, onclick }, label),
      found.length === 0 && h("p.quiet", {}, _("Nobody here has that name.")),
    ];
  };
  return h(
    "div.roster",
    { key: "roster" },
    headCount(group),
    h("input", {
      type: "search",
      value: search.typed,
      placeholder: _("Find a player"),
      "aria-label": _("Find a player"),
      oninput: ({ target }) => change(target, { typed: target.value }),
    }),
    h("div.row.roster-found", {}, results()),
  );
}

function headCount({ seats }) {
  const count = (test) => seats.filter(test).length;
  const away = count((seat) => seat.away && !seat.bot);
  const bots = count((seat) => seat.bot && !seat.player);
  return h(
    "p.roster-count",
    {},
    h("strong", {}, playerCount(count((seat) => seat.player))),
    away > 0 && h("span", {}, _("{count} away", { count: away })),
    bots > 0 && h("span", {}, ngettext("{count} bot", "{count} bots", bots)),
  );
}

// So that "lukasz" finds Łukasz, on any keyboard.
const letters = new Intl.Collator("en", { sensitivity: "base" });
const contains = (name, typed) =>
  [...name].some((_each, at) => letters.compare(name.slice(at, at + typed.length), typed) === 0);

/** The seats with this in their names. Those that hold the match up come first, and bots last. */
function seatsFound({ seats, stand_ins: standIns }, typed) {
  const rank = (index) => (standIns.includes(index) ? 0 : seats[index].player ? 1 : 2);
  return [...seats.keys()]
    .filter((index) => contains(seatName(seats[index], index), typed.trim()))
    .sort((one, other) => rank(one) - rank(other));
}

function nameTag(event, group, index, waiting) {
  const seat = group.seats[index];
  const name = h("bdi", {}, seatName(seat, index));
  const person = seat.player ?? (seat.named && seat.left_by);
  if (!person && !waiting) return h("span.person.bot", {}, name);
  const note = person && (seat.bot ? _("bot") : seat.away && _("away"));
  const onclick = () => playerMenu(event, group, index, waiting);
  return h(
    "button.person",
    { class: person ? note && "absent" : "bot", onclick },
    name,
    note && h("small", {}, note),
  );
}
