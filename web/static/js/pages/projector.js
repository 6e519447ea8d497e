import { h, render } from "../dom.js";
import { _, ngettext, pieces } from "../i18n.js";
import { icon } from "../icons.js";
import { page, url } from "../page.js";
import { seatDots, seatsTaken } from "../phrases.js";
import { roomView } from "../room/projection.js";
import { takeOverDisplay } from "../screen/display.js";
import { qrImage } from "../sharing.js";
import { watch } from "../socket.js";
import { gameAndName, onGameWords, tablesDiffer } from "../table_games.js";

const MOST_ON_A_PAGE = 8;
const MOST_WORTH_PAGING = 32;
const MOST_DOTS = 6;
const PAGE_MS = 10_000;

const projection = document.getElementById("projection");
let event = null;
let turns = 0;

/** All that goes on at a table. The seats alone show only the group that is filling. */
function crowd({ playing, waiting, taken, people_waiting: people, outgrown }) {
  return [
    outgrown && _("Outgrown"),
    playing > 0 && ngettext("{count} match on", "{count} matches on", playing),
    waiting > 0 && ngettext("{count} full group", "{count} full groups", waiting),
    people > 0 &&
      (waiting > 0 || playing > 0 || people !== taken) &&
      _("{count} waiting", { count: people }),
  ].filter(Boolean);
}

function card(table, shown) {
  const facts = crowd(table);
  // While a full group waits for its start, an empty row of seats would be a lie.
  const taken = table.taken || (table.waiting ? table.seats : 0);
  return h(
    "li",
    // Every page's codes stay loaded, so that they still show when the server cannot be reached.
    { key: table.code, hidden: !shown },
    h(
      "section.projected-table",
      { class: facts.length === 0 && "calm" },
      h(
        "header",
        {},
        h("h2", {}, _("Table {number}", table)),
        h(
          "p.projected-seats",
          {},
          table.seats <= MOST_DOTS && seatDots(taken, table.seats),
          h("span", { "aria-hidden": true }, `${taken}/${table.seats}`),
          h("span.unseen", {}, seatsTaken(taken, table.seats)),
        ),
      ),
      tablesDiffer(event) && h("p.projected-game", {}, gameAndName(table)),
      qrImage(table),
      h(
        "ul.projected-crowd",
        {},
        facts.map((fact) => h("li", {}, fact)),
      ),
      h("p.code", {}, table.code),
      screenLink(table),
    ),
  );
}

function screenLink(table) {
  const href = url(`/events/${page.event}/tables/${table.number}/screen${location.search}`);
  const props = { href, "aria-label": _("Big screen of table {number}", table) };
  return h("a.wall-controls", props, icon("screen"), _("Big screen"));
}

function tables() {
  const pages = Math.ceil(event.tables.length / MOST_ON_A_PAGE);
  const size = Math.ceil(event.tables.length / pages);
  const current = turns % pages;
  const rows = size > 3 ? 2 : 1;
  const vars = { rows, columns: Math.ceil(size / rows) };
  const cards = event.tables.map((table, at) => card(table, Math.floor(at / size) === current));
  return [
    h("ul.projected-tables", { class: size === 1 && "single", vars }, cards),
    pages > 1 &&
      h("p.projected-pages", {}, _("Page {page} of {pages}", { page: current + 1, pages })),
  ];
}

/** As the address asks. Otherwise the room's code, once tables are many or offer a choice. */
function showsRoom() {
  const asked = new URLSearchParams(location.search).get("show");
  const suits = event.tables.length > MOST_WORTH_PAGING || tablesDiffer(event);
  return Boolean(event.room) && (asked ? asked === "room" : suits);
}

function otherView() {
  const query = new URLSearchParams(location.search);
  query.set("show", showsRoom() ? "tables" : "room");
  const label = showsRoom() ? _("Show each table's code") : _("Show the room's code");
  return event.room && h("a.wall-controls.other-view", { href: `?${query}` }, icon("qr"), label);
}

function instruction() {
  const address = h("strong", { translate: "no" }, `${page.address.replace("http://", "")}/join`);
  const text = showsRoom()
    ? _("Scan, or type the code at {address}")
    : _("Scan your table's QR code, or type its code at {address}");
  return h("p.instruction", {}, pieces(text, { address }));
}

function message(text) {
  render(projection, h("p.projected-message", { role: "status" }, text));
}

function draw() {
  const closed = {
    paused: _("The event is paused."),
    outgrown: _("These tables are outgrown. Ask the organizer."),
    deleted: _("The event is over."),
  }[event.status];
  if (closed || event.tables.length === 0) return message(closed ?? _("There are no tables yet."));
  const warning = page.unreachable && _("Phones cannot reach this address.");
  const view = showsRoom() ? roomView(event, turns) : tables();
  render(
    projection,
    instruction(),
    warning && h("p.notice.danger", {}, warning),
    view,
    otherView(),
  );
}

const turning = setInterval(() => {
  turns += 1;
  if (event) draw();
}, PAGE_MS);

takeOverDisplay();
onGameWords(draw);
watch(
  page.topic,
  (state) => {
    event = state;
    draw();
  },
  (refusal) => {
    clearInterval(turning);
    message(refusal.message);
  },
);
