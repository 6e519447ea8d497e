// How far the rounds have come, in words and on the clock.

import { secondsUntil } from "../board/room/countdown.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";

const LAST_MINUTE = 60;

export const roundTitle = ({ stage, round }) =>
  ({
    gathering: _("Before the first round"),
    playing: _("Round {round}", { round }),
    between: _("Round {round} is over", { round }),
    ended: _("Final standings"),
  })[stage];

export const stillPlaying = ({ running }) =>
  ngettext("{count} match is still on", "{count} matches are still on", running);

export const joined = ({ present }) =>
  ngettext("{count} player has joined", "{count} players have joined", present);

/** The round's clock, or nothing. It keeps itself running through `redraw`. */
export function roundClock({ ends_at: endsAt }, redraw) {
  if (!endsAt) return null;
  const left = secondsUntil(endsAt, redraw);
  const figures = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return h(
    "span.round-clock",
    { key: "clock", role: "timer", class: left <= LAST_MINUTE && "late" },
    left > 0 ? figures : _("Time is up"),
  );
}

/** A function from a player's id to their name. Someone who was removed has none. */
export function namesIn({ standings }) {
  const names = new Map(standings.map(({ player, name }) => [player, name]));
  return (player) => names.get(player) ?? "—";
}
