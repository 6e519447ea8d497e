// One table on the event page, with its groups below it.

import { h } from "../dom.js";
import { _, isolate, ngettext } from "../i18n.js";
import { icon } from "../icons.js";
import { url } from "../page.js";
import { resultText, seatDots, seatsTaken } from "../phrases.js";
import { groupProgress, missingIn, tableSetting } from "../session_zero/dashboard.js";
import { showQr } from "../sharing.js";
import { gameAndName, wordsOf } from "../table_games.js";
import { addBots, botsLabel, endMatch, eventUrl, holdClock, start, tableMenu } from "./actions.js";
import { troubles, worstTrouble } from "./attention.js";
import { roster } from "./roster.js";
import { changeTable } from "./table_form.js";
import { moreGroups } from "./unlisted.js";

export function tableCard(event, table, deleted) {
  const groups = [...table.waiting, ...table.playing];
  const attention = worstTrouble(table);
  return h(
    "li.table.panel",
    { key: table.number, id: `table-${table.number}`, class: attention && "attention" },
    h(
      "header",
      {},
      h("h2", {}, _("Table {number}", table)),
      deleted
        ? h("span.tag.warn", {}, _("Deleted"))
        : [
            h("span.code", {}, table.code),
            iconButton("qr", _("QR code of table {number}", table), () => showQr(table)),
            screenLink(table),
            iconButton("more", _("More for table {number}", table), () => tableMenu(event, table)),
          ],
    ),
    !deleted && gameButton(event, table),
    tableSetting(table),
    table.waiting.map((group) => waitingGroup(event, table, group)),
    table.playing.map((group) => runningMatch(event, table, group)),
    moreGroups(table, (group, waiting) =>
      (waiting ? waitingGroup : runningMatch)(event, table, group),
    ),
    groups.length === 0 &&
      !table.unlisted &&
      h("p.table-empty", {}, seatDots(0, table.seats), _("Nobody is here yet")),
    table.last_finished && history(table),
  );
}

/** Only once some table differs, or has to be changed. Until then its menu leads to the dialog. */
function gameButton(event, table) {
  if (!event.tables.some((each) => each.own_game || each.name || each.outgrown)) return null;
  const props = { key: "game", title: _("Game, seats and name") };
  return h(
    "button.table-game",
    { ...props, onclick: () => changeTable(event, table) },
    h("span", {}, gameAndName(table)),
    table.outgrown && h("span.tag.danger", {}, _("Outgrown")),
    icon("edit"),
  );
}

function screenLink(table) {
  const label = _("Big screen of table {number}", table);
  const href = eventUrl(`/tables/${table.number}/screen`);
  const props = { href, target: "_blank", "aria-label": label, title: label };
  return h("a.button.plain.small", props, icon("screen"));
}

function iconButton(name, label, onclick) {
  return h("button.button.plain.small", { "aria-label": label, title: label, onclick }, icon(name));
}

function waitingGroup(event, table, group) {
  const taken = group.seats.length;
  const body = { group: group.id };
  const action = (label, onclick, style) =>
    h("button.button.small", { key: label, class: style, onclick }, label);
  return groupBox(event, group, {
    waiting: true,
    title: _("Group {number} is waiting", group),
    aside: [seatDots(taken, table.seats), h("span.unseen", {}, seatsTaken(taken, table.seats))],
    actions: [
      group.ready && action(_("Start"), () => start(missingIn([group]), body), "primary"),
      taken < table.seats &&
        !table.outgrown &&
        action(botsLabel(table), () => addBots(table, body, taken)),
      watchLink(group),
    ],
  });
}

function runningMatch(event, table, group) {
  const words = wordsOf(group.version);
  const other = words && words.game !== table.game && { ...group, game: isolate(words.title) };
  const time = new Date(group.since * 1000).toLocaleTimeString(document.documentElement.lang, {
    timeStyle: "short",
  });
  const end = h("button.button.small.plain", { onclick: () => endMatch(group) }, _("End"));
  return groupBox(event, group, {
    waiting: false,
    title: other
      ? _("Group {number} is playing {game}", other)
      : _("Group {number} is playing", group),
    aside: h("small", {}, _("since {time}", { time })),
    actions: [watchLink(group), group.clock && clockButton(group), end],
  });
}

function groupBox(event, group, { waiting, title, aside, actions }) {
  const tags = troubles(group, waiting).map(({ text }) => h("p.tag.warn", {}, text));
  return h(
    "section.group",
    { key: group.id, class: !waiting && "playing" },
    h("div.row.spread", {}, h("h3", {}, title), aside),
    roster(event, group, waiting),
    tags.length > 0 && h("div.row", { key: "troubles" }, tags),
    h("div.row", { key: "actions" }, actions, groupProgress(group, waiting)),
  );
}

function clockButton(group) {
  const held = group.clock === "held";
  return h(
    "button.button.small",
    { key: "clock", class: held && "primary", onclick: () => holdClock(group, !held) },
    icon(held ? "play" : "pause"),
    held ? _("Resume the clock") : _("Hold the clock"),
  );
}

// A game with a clock is one for a room, whose typed texts are struck on the match's own page.
const watchLink = ({ id, clock }) =>
  h("a.button.small", { href: url(`/g/${id}`) }, clock ? _("Watch and moderate") : _("Watch"));

function history({ finished, last_finished: last }) {
  const result = resultText(last.result, last.seats);
  return h(
    "footer",
    {},
    ngettext("{count} match played: {result}", "{count} matches played. Last: {result}", finished, {
      result,
    }),
  );
}
