// What concerns the whole event: its warnings, its settings and its totals.

import { menu } from "../dialogs.js";
import { h } from "../dom.js";
import { optionFields } from "../game_options.js";
import { _, ngettext, pieces } from "../i18n.js";
import { icon } from "../icons.js";
import { page, url } from "../page.js";
import { eventSetting, missingIn } from "../session_zero/dashboard.js";
import { countUnlisted, headCount } from "../sidebar.js";
import { titleOf, wordsOf } from "../table_games.js";
import {
  changeSetting,
  checkNetwork,
  deleteEvent,
  eventRequest,
  eventUrl,
  pause,
  shareProjector,
  start,
} from "./actions.js";
import { showHelpers } from "./helpers.js";
import { copyEvent, renameEvent } from "./naming.js";
import { isLarge } from "./overview.js";
import { showRoomCode } from "./room_code.js";

/** What the tables play, above the event's name. */
export function played(event) {
  const tables = event.tables.length > 0 ? event.tables : [event];
  const [{ seats }] = tables;
  const alike = tables.every((table) => table.seats === seats);
  return [
    [...new Set(tables.map(titleOf))].join(", "),
    alike && ` · ${ngettext("{count} seat in a group", "{count} seats in a group", seats)}`,
  ];
}

export function links(event) {
  return [
    h("a.button", { href: eventUrl("/present"), target: "_blank" }, icon("screen"), _("Projector")),
    h("button.button", { onclick: () => shareProjector(event) }, _("Projector link")),
    event.room &&
      h("button.button", { onclick: () => showRoomCode(event) }, icon("qr"), _("Room code")),
    h("a.button", { href: eventUrl("/print") }, icon("print"), _("Print cards")),
    h("button.button", { onclick: checkNetwork }, _("Check the network")),
    event.room && h("button.button", { onclick: () => eventMenu(event) }, icon("more"), _("More")),
  ];
}

function eventMenu(event) {
  return menu(
    _("This event"),
    [_("Rename the event"), () => renameEvent(event)],
    [_("Helpers"), showHelpers],
    [_("Play too"), () => location.assign(url(`/t/${event.room.code}`))],
    page.opensEvents && [_("Copy the event"), () => copyEvent(event)],
  );
}

export function warnings(event) {
  const { address } = page;
  const printed = event.printed_address;
  const notice = (style, text, action) => h("p.notice", { class: style }, text, action);
  return [
    page.unreachable &&
      notice(
        "danger",
        _(
          "Phones cannot reach {address}. Start the server on a network that they are on, or give it --public-url.",
          { address },
        ),
      ),
    printed &&
      printed !== address &&
      notice(
        "warn",
        _("The cards were printed for {printed}, but the server is now at {address}.", {
          printed,
          address,
        }),
        h("a.button.small", { href: eventUrl("/print") }, _("Print them again")),
      ),
    event.paused && notice("warn", _("The event is paused. Its codes seat nobody for now.")),
    event.outgrown &&
      notice(
        "danger",
        _(
          "These tables are outgrown: the game no longer takes a group of {seats}. Open a new event with another number of seats.",
          event,
        ),
        h("a.button.small", { href: url(`/games/${event.game}/event`) }, _("Run an event")),
      ),
    event.update_available &&
      notice(
        null,
        _("The game's channel has moved to another version. Running matches keep theirs."),
        h(
          "button.button.small",
          { onclick: () => eventRequest("POST", "/update") },
          _("Update the event"),
        ),
      ),
  ];
}

export function controls(event) {
  const groups = event.tables.flatMap(({ waiting }) => waiting).filter((group) => group.ready);
  const ready = groups.length + countUnlisted(event.tables, "ready");
  const missing = missingIn(groups) + countUnlisted(event.tables, "missing_answers");
  const resume = () => eventRequest("PATCH", "", { paused: false });
  const fields = page.settings.map((field) => settingField(event, field));
  const settings = [h("div.settings", {}, fields), gameOptions(event)];
  return h(
    "div.controls.panel",
    { key: "controls" },
    h(
      "div.row",
      {},
      h(
        "button.button.primary",
        {
          disabled: !ready,
          hidden: Boolean(event.rounds) && !ready,
          onclick: () => start(missing),
        },
        ready
          ? ngettext("Start {count} ready group", "Start all {count} ready groups", ready)
          : _("No group is ready"),
      ),
      event.paused
        ? h("button.button.primary", { onclick: resume }, icon("play"), _("Resume"))
        : h("button.button", { onclick: pause }, icon("pause"), _("Pause")),
      eventSetting(event),
    ),
    isLarge(event)
      ? h("details.folded-settings", {}, h("summary", {}, _("Settings")), settings)
      : settings,
  );
}

/** Those of the event's own game. A table that differs has its options in its dialog. */
function gameOptions(event) {
  if (event.tables.some((table) => table.own_game)) return null;
  const change = (changed) => eventRequest("PATCH", "", { options: changed });
  const fields = optionFields(wordsOf(event.version)?.options ?? {}, event.options, change);
  const legend = h("legend", {}, _("Game options, for matches that have not started"));
  return fields.length > 0 && h("fieldset.settings", {}, legend, fields);
}

function settingField(event, { name, label, options }) {
  const current = event[name];
  // The API can set a number that the page does not offer.
  const all = options.some(({ value }) => value === current)
    ? options
    : [...options, unusualOption(name, current)].sort((one, other) => one.value - other.value);
  const onchange = ({ target }) =>
    changeSetting(event, name, all[target.selectedIndex].value, target);
  const drawn = all.map(({ value, label }) =>
    h("option", { value: String(value), selected: value === current }, label),
  );
  return h("label.field", {}, label, h("select", { name, onchange }, drawn));
}

function unusualOption(name, value) {
  if (!name.endsWith("_seconds")) return { value, label: String(value) };
  const minutes = _("{minutes} min", { minutes: value / 60 });
  return { value, label: value % 60 ? _("{seconds} s", { seconds: value }) : minutes };
}

const download = (suffix, label) =>
  h("a", { href: eventUrl(`/results.${suffix}`), download: "" }, label);

export function totals(event) {
  const tables = [...event.tables, ...event.deleted_tables];
  const { playing, waiting, bots } = headCount(tables);
  const total = (count, text) => h("li", {}, pieces(text, { total: h("strong", {}, count) }));
  const finished = tables.reduce((sum, table) => sum + table.finished, 0);
  return h(
    "ul.totals",
    { key: "totals" },
    total(playing, _("{total} playing")),
    total(waiting, _("{total} waiting")),
    bots > 0 && total(bots, ngettext("{total} bot", "{total} bots", bots)),
    total(finished, ngettext("{total} match played", "{total} matches played", finished)),
    finished > 0 && h("li", {}, h("a", { href: eventUrl("/matches") }, _("Finished matches"))),
    finished > 0 &&
      h("li", {}, _("Results:"), " ", download("csv", "CSV"), " · ", download("xlsx", "Excel")),
  );
}

export function tableAdder(event) {
  const room = page.maxTables - event.tables.length;
  const onsubmit = (submitted) => {
    submitted.preventDefault();
    return eventRequest("POST", "/tables", { count: submitted.target.count.valueAsNumber });
  };
  const count = { name: "count", type: "number", min: 1, max: room, value: 1, required: true };
  return h(
    "div.row.spread",
    { key: "adder" },
    room > 0
      ? h(
          "form.row.add-tables",
          { onsubmit },
          h("input", { ...count, "aria-label": _("Number of tables to add") }),
          h("button.button", {}, _("Add tables")),
        )
      : h("p.quiet", {}, _("An event can have at most {limit} tables.", { limit: page.maxTables })),
    page.owns && h("button.button.danger", { onclick: deleteEvent }, _("Delete the event")),
  );
}
