// What several pages say about seats, results and tables.

import { h } from "./dom.js";
import { _, isolate, ngettext } from "./i18n.js";

const list = new Intl.ListFormat(document.documentElement.lang);

/** A group with more seats is a crowd, as in protocol/steps.py. */
export const CROWD = 16;
const MOST_NAMES = 6;
const FIRST_NAMES = 3;

/** Names in a sentence. Of many, the first few stand for the rest. */
export function together(names) {
  if (names.length <= MOST_NAMES) return list.format(names.map(isolate));
  const rest = ngettext("{count} other", "{count} others", names.length - FIRST_NAMES);
  return list.format([...names.slice(0, FIRST_NAMES).map(isolate), rest]);
}

export const playerCount = (count) => ngettext("{count} player", "{count} players", count);

export function seatsTaken(taken, seats) {
  return ngettext("{taken} of {count} seat taken", "{taken} of {count} seats taken", seats, {
    taken,
  });
}

/** A dot for each seat, or for a crowd a bar. */
export function seatDots(taken, seats) {
  if (seats > CROWD) {
    return h("span.seat-bar", { "aria-hidden": true, vars: { share: taken / seats } }, h("i"));
  }
  const dots = Array.from({ length: seats }, (_dot, seat) =>
    h("i", { class: seat < taken && "taken" }),
  );
  return h("span.seat-dots", { "aria-hidden": true }, dots);
}

/** A seat's name, or its number where the viewer gets none. */
export const seatName = ({ name, named }, index) =>
  named ? name : _("Seat {number}", { number: index + 1 });

export function resultText({ kind, winners }, seats) {
  if (kind === "drawn") return _("It is a draw.");
  if (kind === "ended") return _("The match is over.");
  if (kind === "abandoned") return _("The match was abandoned.");
  const names = together(
    winners.map((index) => {
      const name = seatName(seats[index], index);
      return seats[index].stood_in ? _("The bot that finished for {name}", { name }) : name;
    }),
  );
  return ngettext("{names} wins!", "{names} win!", winners.length, { names });
}

/** Why a table seats nobody. */
export const closedText = (status) =>
  ({
    paused: _("The organizer has paused the event. Keep this page open to sit when it resumes."),
    outgrown: _(
      "This table is outgrown: the game no longer takes this many players. Ask the organizer.",
    ),
    deleted: _("This code is no longer in use. Ask the organizer for another."),
  })[status];

/** Why a player was sent away from their lobby. */
export const sentAwayText = (reason) =>
  new Map([
    ["reset", _("The organizer reset this table. Sit down again to play.")],
    ["paused", _("A pause closed your group. Sit down again to play.")],
    ["sign_in_required", _("The organizer now asks everyone to sign in.")],
    ["moved", _("You have been moved to this group.")],
    ["away", _("You were away for a while, so your seat was freed. One tap gets you another.")],
    ["removed", _("The organizer has removed you from this event.")],
    ["deleted", _("The organizer has deleted this table.")],
    ["went_on", _("The others had gone on, so you are in a new group.")],
    ["left", _("You left your seat.")],
  ]).get(reason);
