// The buttons that steer the match.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { send } from "./connection.js";

const MOST_COUNT_BUTTONS = 8;

const action = (label, enabled, onclick) =>
  h("button.button.small", { disabled: !enabled, onclick }, label);

export function controls(state) {
  const { counts, names, bots, acting, running } = state;
  const allBots = names.length > 0 && bots.length === names.length;
  return [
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
      action(_("Undo"), running && state.scripted, () => send("undo")),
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
  const { held, concealed, admits_latecomer: admits } = state;
  const hold = () => send("hold", { held: !held });
  const shown = [
    concealed && h("span.tag", { key: "concealed" }, _("Players cannot see who acts")),
    held !== null && [
      action(held ? _("Run the clock") : _("Hold the clock"), true, hold),
      action(_("Skip the countdown"), state.counts_down, () => send("wake")),
    ],
    admits !== null && action(_("Add a latecomer"), admits, () => send("join")),
  ].filter(Boolean);
  return shown.length > 0 && h("div.row", { key: "room" }, shown);
}
