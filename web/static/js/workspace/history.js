// Beside the screens of `game dev`: the state, the legal moves, and the moves so far.

import { disc } from "../board/shapes.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { send } from "./connection.js";

const LISTED_MOVES = 300;
/** One with more characters may scroll, so the keyboard must reach it. */
const LONG_FIELD = 150;

export function record({ match, code }) {
  const state = { ...match, ...code };
  const acting = state.phones.filter((seat) => state.legal[seat]?.length > 0);
  return [
    fold(_("State"), true, h("div.fields", {}, state.fields.split("\n").map(field))),
    fold(_("Legal moves"), false, acting.map(legal(state))),
    fold(_("Moves so far"), true, history(state)),
  ];
}

const fold = (title, open, content) => h("details", { open }, h("summary", {}, title), content);

const field = (line) => h("code", { tabindex: line.length > LONG_FIELD ? 0 : null }, line);

const legal = (state) => (seat) => {
  const pick = (move, index) =>
    h("button.move", { onclick: () => send("pick", { seat, index }) }, h("code", {}, move));
  return h(
    "div.legal",
    { key: seat, role: "group", "aria-label": state.names[seat] },
    disc(seat),
    state.legal[seat].map(pick),
  );
};

function history({ script, played, names }) {
  if (!script.length) return h("p.quiet", {}, _("None yet. Tap a move on any screen."));
  const happenings = { woke: _("Time is up."), joined: _("joins late"), left: _("leaves") };
  const entry = ({ seat, move, happening }, index) =>
    h(
      "li",
      { key: index },
      h(
        "button.move",
        {
          disabled: index >= played,
          title: _("Go back to just after this move"),
          onclick: () => send("rewind", { moves: index + 1 }),
        },
        h("span.move-number", {}, index + 1),
        seat !== null && [disc(seat), h("span.unseen", {}, names[seat])],
        happening ? h("i", {}, happenings[happening]) : h("code", {}, move ?? _("Bot")),
      ),
    );
  return h("ol.history", {}, script.map(entry).slice(-LISTED_MOVES).reverse());
}
