// A finished match, step by step.

import { announcements, board } from "../board/board.js";
import { h, render } from "../dom.js";
import { optionList } from "../game_options.js";
import { narrate, resultPanel } from "../group/match.js";
import { playerStrip } from "../group/players.js";
import { hasStandings } from "../group/standings.js";
import { _, isolate } from "../i18n.js";
import { speak } from "../notices.js";
import { page, url } from "../page.js";
import { resultText, seatName, together } from "../phrases.js";
import { controls, placeText } from "../replay/controls.js";
import { Timeline } from "../replay/timeline.js";

const STEP_MS = 1100;

const stage = document.getElementById("stage");
const panel = document.getElementById("controls");
const timelines = new Map();

let timeline = null;
let at = 0;
let timer = null;

const context = {
  catalogue: page.catalogue,
  pictures: url(page.pictures),
  redraw: draw,
  nameOf: (seat) => seatName(page.seats[seat], seat),
};

function look(seat) {
  if (!timelines.has(seat)) timelines.set(seat, new Timeline(seat, draw));
  timeline = timelines.get(seat);
  history.replaceState(null, "", seat === null ? location.pathname : `?seat=${seat}`);
  load();
}

function load() {
  timeline.load();
  draw();
}

function go(number) {
  pause();
  at = Math.max(0, Math.min(number, page.last));
  draw();
  if (!timeline.steps[at]) return;
  const place = [`${placeText(at)}.`, happening()].filter(Boolean).join(" ");
  speak([place, " ", narrate(timeline.state(at), context)]);
}

function toggle() {
  if (timer) return go(at);
  if (at === page.last) at = 0;
  timer = setInterval(advance, STEP_MS);
  draw();
}

function advance() {
  if (timeline.steps[at + 1] || timeline.refusal) at = Math.min(timeline.after(at), page.last);
  if (at === page.last || (timeline.refusal && !timeline.steps[at])) go(at);
  else draw();
}

function pause() {
  clearInterval(timer);
  timer = null;
}

function draw() {
  const state = timeline.steps[at] && timeline.state(at);
  render(stage, state ? position(state) : missing());
  const shown = { at, time: state?.time, playing: timer !== null, seat: timeline.seat };
  render(panel, controls(shown, { go, toggle, look, nameOf: context.nameOf }));
  panel.querySelector("input").value = at;
}

function position(state) {
  const differs = _("The real match ended differently: this game does not replay exactly.");
  const reveals = timeline.steps[at].announcements.some(({ blocks }) => blocks?.length);
  return h(
    "div.match",
    { class: reveals && "revealing" },
    h(
      "div.match-head",
      {},
      !hasStandings(state) && playerStrip(state, context),
      optionList(page.offered, page.options),
      !state.result && happening() && h("p.replay-happening", { key: "happening" }, happening()),
    ),
    turnOrResult(state),
    announcements(state, context),
    h(
      "div.table-top",
      { key: "table-top" },
      timeline.diverged && h("p.notice.warn", { role: "alert" }, differs),
      board(state, context),
    ),
  );
}

function turnOrResult(state) {
  if (hasStandings(state)) return resultPanel(state, context);
  if (state.result) return h("p.turn.yours", {}, resultText(state.result, page.seats));
  const names = together(state.acting.map(context.nameOf));
  return h("p.turn", {}, names ? _("To move: {names}", { names }) : _("The clock is running."));
}

/** What this step was, if it was nobody's move. */
function happening() {
  const { woke, seats } = timeline.steps[at];
  if (woke) return _("Time is up.");
  const joined = at > 0 && seats > timeline.steps[at - 1].seats;
  return joined && _("{name} has joined.", { name: isolate(context.nameOf(seats - 1)) });
}

function missing() {
  if (!timeline.refusal) return h("p.replay-missing", { role: "status" }, _("Loading…"));
  return h(
    "div.replay-missing.stack",
    {},
    h("p", { role: "alert" }, timeline.refusal.message),
    h("button.button.gold", { onclick: load }, _("Try again")),
  );
}

addEventListener("keydown", (event) => {
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: page.last }[event.key];
  const plays = event.key === " " && !event.target.closest("button, select");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (modified || (to === undefined && !plays)) return;
  event.preventDefault();
  if (plays) toggle();
  else go(to);
});

look(page.seat);
