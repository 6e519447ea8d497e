// The workspace: its controls, and every screen of the match side by side.

import { h, render } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { showConnection, toast } from "../notices.js";
import { connect, send } from "./connection.js";
import { record } from "./history.js";
import { fitScreens, screens, showSeat } from "./screens.js";
import { trouble } from "./trouble.js";

const MOST_COUNT_BUTTONS = 8;

const part = (id) => document.getElementById(id);

let shown = null;

const action = (label, enabled, onclick) =>
  h("button.button.small", { disabled: !enabled, onclick }, label);

function toolbar(state) {
  const { title, counts, names, bots, acting, running } = state;
  const allBots = names.length > 0 && bots.length === names.length;
  return [
    h("h1", {}, title),
    roomControls(state),
    h(
      "div.row.counts",
      { key: "counts", role: "group", "aria-label": _("Players") },
      h("span.quiet", { "aria-hidden": true }, _("Players")),
      countChoice(counts, names.length),
    ),
    h(
      "div.row",
      { key: "match" },
      action(_("New match"), counts.length, () => send("deal", { seats: names.length })),
      action(_("Undo"), running && state.script.length, () => undo(state)),
      action(_("Let a bot move"), acting.length, () => send("move", { seat: acting[0] })),
      action(allBots ? _("Stop the bots") : _("Bots play on"), running, () =>
        send("bots", { seats: allBots ? [] : [...names.keys()] }),
      ),
    ),
  ];
}

function countChoice(counts, current) {
  if (counts.length > MOST_COUNT_BUTTONS) {
    const onchange = ({ target }) => send("deal", { seats: Number(target.value) });
    const option = (seats) => h("option", { selected: seats === current }, seats);
    // A browser keeps what was picked in it, so another count gets another list.
    return h("select", { key: current, "aria-label": _("Players"), onchange }, counts.map(option));
  }
  return counts.map((seats) =>
    h(
      "button.button.small",
      { "aria-pressed": seats === current, onclick: () => send("deal", { seats }) },
      seats,
    ),
  );
}

/** For a game with a clock, concealed phases or latecomers. */
function roomControls(state) {
  const { held, concealed, names, admits_latecomer: admits } = state;
  const hold = () => send("hold", { held: !held });
  const join = async () => {
    await send("join");
    showSeat(names.length);
    show(shown);
  };
  const controls = [
    concealed && h("span.tag", { key: "concealed" }, _("Players cannot see who acts")),
    held !== null && [
      action(held ? _("Run the clock") : _("Hold the clock"), true, hold),
      action(_("Skip the countdown"), state.counts_down, () => send("wake")),
    ],
    admits !== null && action(_("Add a latecomer"), admits, join),
  ].filter(Boolean);
  return controls.length > 0 && h("div.row", { key: "room" }, controls);
}

/** Back to before a person's last move, since a bot would only make its own again. */
function undo({ script, played, bots, names }) {
  if (played < script.length) return send("rewind", { moves: played });
  const byBots = ({ seat }) => (seat === null ? bots.length === names.length : bots.includes(seat));
  const own = script.map(byBots).lastIndexOf(false);
  if (own < 0) send("bots", { seats: [] });
  send("rewind", { moves: own < 0 ? played - 1 : own });
}

function show(state) {
  document.title = `${state.title} · Tableside`;
  render(part("toolbar"), toolbar(state));
  render(part("trouble"), trouble(state));
  render(
    part("screens"),
    screens(state, () => show(state)),
  );
  render(part("record"), record(state));
  part("screens").toggleAttribute("inert", !state.running);
  fitScreens(part("screens"));
  if (shown && state.loads !== shown.loads && !state.fault) toast(reloadedText(state));
  shown = state;
}

function reloadedText({ played }) {
  if (!played) return _("Reloaded.");
  return ngettext(
    "Reloaded, and played {count} move again.",
    "Reloaded, and played {count} moves again.",
    played,
  );
}

new ResizeObserver(() => fitScreens(part("screens"))).observe(part("screens"));
connect(show, (offline) => showConnection({ offline }));
