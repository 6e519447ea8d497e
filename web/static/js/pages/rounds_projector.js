// The projector at an event with rounds: the way in, who sits where, the standings, the podium.

import { h, render } from "../dom.js";
import { _, ngettext, pieces } from "../i18n.js";
import { page } from "../page.js";
import { joined, roundClock, roundTitle, stillPlaying } from "../rounds/progress.js";
import { paged, seating } from "../rounds/seating.js";
import { podium, scoring, standingsTable } from "../rounds/standings.js";
import { takeOverDisplay } from "../screen/display.js";
import { qrImage } from "../sharing.js";
import { watch } from "../socket.js";
import { onGameWords } from "../table_games.js";

const PAGE_MS = 8000;
const LATEST_NAMES = 30;
const LEADERS = 10;
const ROWS = 14;

const projection = document.getElementById("projection");
let event = null;
let state = null;
let turns = 0;

const address = () =>
  h("strong", { translate: "no" }, `${page.address.replace("http://", "")}/join`);
const roomCode = () => [qrImage({ code: event.room, number: 0 }), h("p.code", {}, event.room)];

function gathering() {
  const present = state.standings.filter(({ status }) => status === "in");
  const earlier = present.length - LATEST_NAMES;
  return [
    h(
      "p.instruction",
      {},
      pieces(_("Scan, or type the code at {address}"), { address: address() }),
    ),
    page.unreachable && h("p.notice.danger", {}, _("Phones cannot reach this address.")),
    h(
      "div.projected-room",
      {},
      h("section.room-code", {}, roomCode()),
      h(
        "section.gathered",
        {},
        h("h2", {}, present.length > 0 ? joined(state) : _("Nobody is here yet")),
        h(
          "ul",
          {},
          present
            .slice(-LATEST_NAMES)
            .map(({ player, name }) => h("li", { key: player }, h("bdi", {}, name))),
          earlier > 0 && h("li.more", {}, ngettext("{count} other", "{count} others", earlier)),
        ),
      ),
    ),
  ];
}

const wayIn = () =>
  !state.paused &&
  h(
    "section.way-in",
    { key: "way-in" },
    roomCode(),
    h("p", {}, _("Join the next round")),
    address(),
  );

const roundBar = (...rest) => h("header.round-bar", {}, h("h2", {}, roundTitle(state)), rest);

const beside = (main, ...side) =>
  h(
    "div.round-wall",
    { key: state.stage, class: state.stage },
    h("div", {}, main),
    h("aside", {}, side),
  );

const playing = () => [
  roundBar(h("p", {}, stillPlaying(state)), roundClock(state, draw)),
  beside(seating(state, turns), standingsTable(state.standings.slice(0, LEADERS)), wayIn()),
];

function between() {
  const [rows, pages] = paged(state.standings, ROWS, turns);
  return [
    roundBar(state.paused && h("p", {}, _("The event is paused."))),
    beside([standingsTable(rows), pages], scoring(state), wayIn()),
  ];
}

const ended = () => [
  roundBar(),
  beside(podium(state), standingsTable(state.standings.slice(0, LEADERS)), scoring(state)),
];

function message(text) {
  render(projection, h("p.projected-message", { role: "status" }, text));
}

function draw() {
  if (!event || !state) return;
  if (event.status === "deleted") return message(_("The event is over."));
  if (state.paused && state.stage === "gathering") return message(_("The event is paused."));
  document.body.dataset.stage = state.stage;
  render(projection, { gathering, playing, between, ended }[state.stage]());
}

function refused(refusal) {
  state = null;
  message(refusal.message);
}

function turnPage() {
  turns += 1;
  draw();
}

let turning = null;

function showRounds(next) {
  // Each new list begins at its first page, which stays up for its whole time.
  if (next.stage !== state?.stage || next.round !== state.round) {
    turns = 0;
    clearInterval(turning);
    turning = setInterval(turnPage, PAGE_MS);
  }
  state = next;
  draw();
}

function showEvent(next) {
  event = next;
  draw();
}

takeOverDisplay();
onGameWords(draw);
watch(page.topic, showEvent, refused);
watch(page.topic.replace("projector", "rounds"), showRounds, refused);
