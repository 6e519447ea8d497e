// A player's page between the matches of an event with rounds: where to go, and the standings.

import { request } from "../api.js";
import { closeDialogs, confirmed, dialogButtons, openDialog } from "../dialogs.js";
import { h, render } from "../dom.js";
import { _, isolate } from "../i18n.js";
import { showRefusal } from "../notices.js";
import { page, url } from "../page.js";
import { together } from "../phrases.js";
import { tableSign } from "../room/directions.js";
import { joined, namesIn, roundClock, roundTitle, stillPlaying } from "../rounds/progress.js";
import { podium, pointsText, scoring, standingsTable } from "../rounds/standings.js";
import { showSeatCode } from "../sharing.js";
import { watch } from "../socket.js";
import { onGameWords, wordsOf } from "../table_games.js";

/** Long enough to read the table's number. The match has begun, so no longer. */
const SIGN_SECONDS = 4;

const seatPath = `/tables/${page.code}/seat`;
/** The match that they have come from on purpose, to look at the standings. */
const cameFrom = new URLSearchParams(location.search).get("from");

let state = null;
let leaving = null;

const ownRow = () => state.standings.find(({ player }) => player === page.player);
const matchPage = ({ group }) => url(`/g/${group}`);
const comeBack = () => request("POST", seatPath, {}).catch(showRefusal);
const moveDevice = () => showSeatCode(`/tables/${page.code}`);

async function dropOut() {
  const consequence = _("The next rounds leave you out. You keep your points, and can come back.");
  if (await confirmed(_("Drop out?"), consequence, _("Drop out"))) {
    await request("DELETE", seatPath).catch(showRefusal);
  }
}

async function showEveryone() {
  const reply = await request("GET", `/tables/${page.code}/standings`).catch(showRefusal);
  if (!reply) return;
  await openDialog(_("Standings"), (close) => [
    dialogButtons(close),
    standingsTable(reply.standings, { you: page.player }),
  ]);
}

function directions(own) {
  const others = own.players.filter((player) => player !== page.player).map(namesIn(state));
  const [name, title] = [state.table_names[own.table], wordsOf(own.version)?.title];
  const props = {
    href: matchPage(own),
    class: leaving && "counting",
    vars: { seconds: SIGN_SECONDS },
  };
  return [
    tableSign(own.table, name),
    h("h2", {}, h("bdi", {}, title)),
    others.length > 0 && h("p", {}, _("With {names}", { names: together(others) })),
    h("a.button.primary.large.to-match", props, _("Go to my match")),
  ];
}

function headline(own, row) {
  if (state.stage === "ended") return row.rank === 1 ? _("You came first!") : _("That is all!");
  if (row.status !== "in") return _("You have dropped out");
  if (state.byes.length > 0) return _("You have a bye");
  if (!own) return _("You are in, {name}!", { name: isolate(row.name) });
  const outcome = own.outcomes[own.players.indexOf(page.player)];
  return (
    {
      win: _("You won!"),
      shared: _("You shared the win!"),
      draw: _("It is a draw."),
      loss: _("You lost this one."),
      played: _("The match is over."),
    }[outcome] ?? _("The match was abandoned.")
  );
}

function whatNext(row) {
  if (state.stage === "ended") return _("Thank you for playing!");
  if (row.status !== "in") return _("The next rounds leave you out.");
  if (state.paused) return _("The event is paused.");
  return [
    state.byes.length > 0 && `${_("You sit this round out, and it counts as a win.")} `,
    _("Keep this page open. It shows your table when the next round begins."),
  ];
}

function waiting(own, row) {
  const over = state.stage === "ended";
  return [
    over && podium(state),
    h("h2", {}, headline(own, row)),
    row.played + row.byes > 0 && h("p.own-standing", {}, standingText(row)),
    h("p.quiet", {}, whatNext(row)),
    row.status !== "in" &&
      !over &&
      h("button.button.primary.large", { onclick: comeBack }, _("Join again")),
    own && h("a", { href: `${matchPage(own)}?stay` }, _("See your last match")),
  ];
}

const standingText = ({ rank, points }) => `${_("Place {rank}", { rank })} · ${pointsText(points)}`;

function standings() {
  if (state.round === 0) return h("p.quiet.centered", {}, joined(state));
  return h(
    "section.panel.stack.ranked",
    { key: "standings" },
    h(
      "header.row.spread",
      {},
      h("h2", {}, _("Standings")),
      state.running > 0 && h("small", {}, stillPlaying(state)),
    ),
    standingsTable(state.standings, { you: page.player }),
    state.unlisted > 0 && h("button.button", { onclick: showEveryone }, _("Show everyone")),
    scoring(state),
  );
}

function draw() {
  if (!state) return;
  const [own, row] = [state.groups[0], ownRow()];
  render(
    document.getElementById("entrant"),
    h(
      "section.panel.stack.own-round",
      { key: "own" },
      h("p.row.eyebrow", {}, roundTitle(state), roundClock(state, draw)),
      h("div.stack", { role: "status" }, own?.live ? directions(own) : waiting(own, row)),
    ),
    standings(),
    row.status === "in"
      ? state.stage !== "ended" && h("button.link", { onclick: dropOut }, _("Drop out"))
      : h("a.centered", { href: url(`/t/${page.code}`) }, _("I am someone else")),
    page.guest &&
      state.stage !== "ended" &&
      h("button.link", { onclick: moveDevice }, _("Move to another device")),
  );
}

function show(next) {
  const [own] = next.groups;
  const newlyGone = !state || ownRow().status !== "gone";
  state = next;
  if (!own?.live) {
    clearTimeout(leaving);
    leaving = null;
  } else if (!leaving && own.group !== cameFrom) {
    closeDialogs();
    scrollTo(0, 0);
    leaving = setTimeout(() => location.replace(matchPage(own)), SIGN_SECONDS * 1000);
  }
  if (newlyGone) comeBackIfHere();
  draw();
}

/** Whoever looks at this page is not gone. */
function comeBackIfHere() {
  if (state && ownRow().status === "gone" && !document.hidden) comeBack();
}

document.addEventListener("visibilitychange", comeBackIfHere);
onGameWords(draw);
watch(`entrant:${page.code}`, show, () => location.replace(url(`/t/${page.code}`)));
