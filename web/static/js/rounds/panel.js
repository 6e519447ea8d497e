// The event page's panel for rounds: what to do next, the results and the standings.

import { confirmed, menu } from "../dialogs.js";
import { h, render } from "../dom.js";
import { askForBots, eventRequest } from "../event/actions.js";
import { remove, rename } from "../event/players.js";
import { _, isolate, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { showSeatCode } from "../sharing.js";
import { watch } from "../socket.js";
import { joined, namesIn, roundClock, roundTitle, stillPlaying } from "./progress.js";
import { resultList } from "./results.js";
import { scoring, standingsTable, statusNote } from "./standings.js";

/** As in protocol/rounds.py. */
const MAX_ENTRANTS = 300;

let state = null;
let pairing = false;
/** An earlier round, while the organizer looks at one. */
let earlier = null;

export function showRounds() {
  watch(`rounds:${page.event}`, (next) => {
    if (next.round !== state?.round) earlier = null;
    state = next;
    draw();
  });
}

async function nextRound() {
  pairing = true;
  draw();
  await eventRequest("POST", "/rounds");
  pairing = false;
  draw();
}

async function endRound() {
  const { round } = state;
  const consequence = _("Matches that are still on end with no result. You can then enter one.");
  if (await confirmed(_("End round {round}?", { round }), consequence, _("End the round"))) {
    await eventRequest("POST", `/rounds/${round}/end`);
  }
}

async function lookAt(round) {
  earlier = round === state.round ? null : await eventRequest("GET", `/rounds/${round}`);
  draw();
}

function entrantMenu(row) {
  const drop = (method) => () => eventRequest(method, `/players/${row.player}/drop`);
  return menu(
    isolate(row.name),
    row.status === "in"
      ? [_("Drop from the next rounds"), drop("POST")]
      : [_("Bring back"), drop("DELETE")],
    [_("Rename"), () => rename(row)],
    !row.bot && [
      _("Move to another device"),
      () => showSeatCode(`/events/${page.event}/players/${row.player}`),
    ],
    [_("Remove"), () => remove(row), "danger"],
  );
}

const nameButton = (row) =>
  h(
    "button.person",
    { key: row.player, disabled: row.status === "removed", onclick: () => entrantMenu(row) },
    h("bdi", {}, row.name),
  );

function summary() {
  if (state.stage === "gathering") return joined(state);
  if (state.stage === "playing") return stillPlaying(state);
  if (state.stage === "ended") return _("The projector and the phones show the podium.");
  return ngettext(
    "{count} player is in the next round",
    "{count} players are in the next round",
    state.present,
  );
}

function actions() {
  const { stage, round, present, paused, standings } = state;
  const button = (key, label, onclick) => h("button.button", { key, onclick }, label);
  const podium = (method) => () => eventRequest(method, "/podium");
  if (stage === "ended") return button("resume", _("Play on"), podium("DELETE"));
  const disabled = stage === "playing" || present === 0 || paused;
  const label = round ? _("Next round") : _("Start the first round");
  const addBots = () => askForBots("/entrants/bots", {}, MAX_ENTRANTS - standings.length);
  return [
    stage !== "playing" && button("bots", _("Add bots"), addBots),
    stage === "playing" && button("end", _("End the round"), endRound),
    stage === "between" && button("podium", _("Show the podium"), podium("POST")),
    h(
      "button.button.primary",
      { key: "next", disabled, onclick: nextRound },
      pairing ? _("Pairing…") : label,
    ),
  ];
}

function gathered() {
  if (state.standings.length === 0) {
    return h(
      "p.quiet",
      {},
      _("Put the projector up. People join once, with the code that it shows."),
    );
  }
  return h(
    "div.row.entrants",
    {},
    state.standings.map((row) => [nameButton(row), statusNote(row)]),
  );
}

function results() {
  const shown = earlier ?? state;
  const option = (round) =>
    h("option", { value: round, selected: round === shown.round }, _("Round {round}", { round }));
  const rounds = Array.from({ length: state.round }, (_each, at) => at + 1);
  const onchange = ({ target }) => lookAt(Number(target.value));
  return h(
    "section",
    {},
    h(
      "header.row.spread",
      {},
      h("h3", {}, _("Results")),
      state.round > 1 && h("select", { "aria-label": _("Round"), onchange }, rounds.map(option)),
    ),
    scrolling(resultList(shown, namesIn(state), () => earlier && lookAt(earlier.round))),
  );
}

const standings = () =>
  h(
    "section",
    {},
    h("header.row", {}, h("h3", {}, _("Standings"))),
    scrolling(standingsTable(state.standings, { name: nameButton })),
    scoring(state),
  );

const scrolling = (list) => h("div.long-list", { tabindex: 0 }, list);

function draw() {
  render(
    document.getElementById("rounds"),
    h(
      "header.row.spread",
      {},
      h(
        "div",
        {},
        h("div.row", {}, h("h2", {}, roundTitle(state)), roundClock(state, draw)),
        h("p.quiet", { role: "status" }, summary()),
      ),
      h("div.row", {}, actions()),
    ),
    state.round === 0 ? gathered() : h("div.round-lists", {}, results(), standings()),
  );
}
