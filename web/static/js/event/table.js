// One table on the event page, with its groups below it.

import { h } from "../dom.js";
import { _, isolate, ngettext } from "../i18n.js";
import { icon } from "../icons.js";
import { url } from "../page.js";
import { resultText, seatDots, seatsTaken } from "../phrases.js";
import { showQr } from "../sharing.js";
import { endMatch, movePlayer, steer, tableMenu } from "./actions.js";

export function tableCard(event, table) {
  const groups = [...table.waiting, ...table.playing];
  const attention = groups.some(({ faulted }) => faulted);
  return h(
    "li.table.panel",
    { key: table.number, id: `table-${table.number}`, class: attention && "attention" },
    h(
      "header",
      {},
      h("h2", {}, _("Table {number}", table)),
      h("span.code", {}, table.code),
      iconButton("qr", _("QR code of table {number}", table), () => showQr(table)),
      iconButton("more", _("More for table {number}", table), () => tableMenu(table)),
    ),
    table.waiting.map((group) => waitingGroup(event, group)),
    table.playing.map(runningMatch),
    groups.length === 0 &&
      h("p.table-empty", {}, seatDots(0, event.seats), _("Nobody is here yet")),
    table.last_finished && history(table),
  );
}

function iconButton(name, label, onclick) {
  return h("button.button.plain.small", { "aria-label": label, title: label, onclick }, icon(name));
}

function waitingGroup(event, group) {
  const taken = group.seats.length;
  const person = (seat) =>
    seat.player
      ? h(
          "button.person",
          {
            title: _("Move {name}", { name: isolate(seat.name) }),
            onclick: () => movePlayer(event, group, seat),
          },
          h("bdi", {}, seat.name),
        )
      : nameTag(seat);
  const action = (path, label, style) =>
    h(
      "button.button.small",
      { key: path, class: style, onclick: () => steer("POST", path, { group: group.id }) },
      label,
    );
  return groupBox(
    group,
    _("Group {number} is waiting", group),
    [seatDots(taken, event.seats), h("span.unseen", {}, seatsTaken(taken, event.seats))],
    group.seats.map(person),
    [
      group.ready && action("/start", _("Start"), "primary"),
      taken < event.seats && !event.outgrown && action("/bots", _("Fill with bots")),
      watchLink(group),
    ],
  );
}

function runningMatch(group) {
  const time = new Date(group.since * 1000).toLocaleTimeString(document.documentElement.lang, {
    timeStyle: "short",
  });
  const end = h("button.button.small.plain", { onclick: () => endMatch(group) }, _("End"));
  return groupBox(
    group,
    _("Group {number} is playing", group),
    h("small", {}, _("since {time}", { time })),
    group.seats.map(nameTag),
    [watchLink(group), end],
    "playing",
  );
}

function groupBox(group, title, aside, people, actions, style) {
  return h(
    "section.group",
    { key: group.id, class: style },
    h("div.row.spread", {}, h("h3", {}, title), aside),
    h("div.row", {}, people),
    group.faulted && h("p.tag.danger", {}, _("The game has a fault")),
    h("div.row", { key: "actions" }, actions),
  );
}

const nameTag = ({ name, bot }) => h("span.person", { class: bot && "bot" }, h("bdi", {}, name));

const watchLink = ({ id }) => h("a.button.small", { href: url(`/g/${id}`) }, _("Watch"));

function history({ finished, last_finished: last }) {
  const result = resultText(last.result, (seat) => last.seats[seat].name);
  return h(
    "footer",
    {},
    ngettext("{count} match played: {result}", "{count} matches played. Last: {result}", finished, {
      result,
    }),
  );
}
