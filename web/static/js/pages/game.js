// A game's page for its members, who also see its tables live.

import "./forms.js";
import { h, render } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { page, serverTime, url } from "../page.js";
import { playerCount, seatDots } from "../phrases.js";
import { watch } from "../socket.js";

const REDRAW_MS = 20_000;

const section = document.getElementById("live-tables");
let events = [];

function matchRow({ id, players, bots, since, faulted, stalled }) {
  const facts = [
    players > 0 && playerCount(players),
    bots > 0 && ngettext("{count} bot", "{count} bots", bots),
    _("{minutes} min", { minutes: Math.max(0, Math.floor((serverTime() - since) / 60)) }),
  ];
  return h(
    "div.row.live-match",
    {},
    h("span", {}, facts.filter(Boolean).join(" · ")),
    id && h("a.button.small", { href: url(`/g/${id}/screen`), target: "_blank" }, _("Watch")),
    faulted && h("span.tag.danger", {}, _("The game has a fault")),
    stalled && h("span.tag.warn", {}, _("The match has stalled")),
  );
}

function tableCard(table) {
  const { name, seats, people_waiting: waiting, playing, matches } = table;
  const closed = { paused: _("Paused"), outgrown: _("Outgrown") }[table.status];
  const idle = playing > 0 ? null : _("Nobody is here yet");
  const lobby = waiting > 0 ? _("{count} waiting", { count: waiting }) : idle;
  return h(
    "li.panel",
    { key: table.number },
    h(
      "div.row.spread",
      {},
      h("strong", {}, _("Table {number}", table)),
      h("small", {}, _("Version {number}", { number: table.version })),
    ),
    name && h("bdi", {}, name),
    matches.map(matchRow),
    playing > matches.length &&
      h("p", {}, ngettext("{count} match on", "{count} matches on", playing)),
    closed
      ? h("p.tag.warn", {}, closed)
      : lobby && h("p.row.quiet", {}, seatDots(waiting, seats), lobby),
  );
}

function draw() {
  section.hidden = events.length === 0;
  render(
    section,
    h("h2", {}, _("At tables now")),
    events.map(({ name, tables }) => [
      h("h3.eyebrow", {}, h("bdi", {}, name)),
      h("ul.live-tables", {}, tables.map(tableCard)),
    ]),
  );
}

function show(state) {
  events = state.events;
  draw();
}

watch(`game:${page.game}`, show, () => show({ events: [] }));
setInterval(draw, REDRAW_MS);
