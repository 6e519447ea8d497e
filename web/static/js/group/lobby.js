import { disc } from "../board/shapes.js";
import { h } from "../dom.js";
import { optionList } from "../game_options.js";
import { _, isolate, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { CROWD, closedText, playerCount, seatsTaken } from "../phrases.js";
import { roomCode, tableSign } from "../room/directions.js";
import { sessionZero } from "../session_zero/questionnaire.js";
import { Fold, MOST_ROWS } from "./folding.js";
import { hostOptions, inviteBar, removeButton } from "./invite.js";
import { faultNotice, seatNote } from "./players.js";

const LATEST_ARRIVALS = 15;

const fold = new Fold();

export function lobby(state, context) {
  const seated = state.you !== null;
  const { size, may_start: mayStart } = state.lobby;
  const large = size > MOST_ROWS;
  return h(
    "section.lobby.stack",
    { class: large && "lobby-large" },
    h("h2", {}, seated ? _("You are in!") : _("This group is waiting")),
    seated && roomCode && tableSign(),
    h("p.lobby-status", { role: "status" }, waitingText(state)),
    faultNotice(state),
    page.hosted && seated && inviteBar(state),
    sessionZero(state, context),
    large ? arrivals(state, context) : chairs(state, context),
    page.hosted?.event ? hostOptions(state) : optionList(state.lobby.offered, state.options),
    h(
      "div.stack.lobby-actions",
      {},
      mayStart &&
        h("button.button.gold.large", { key: "start", onclick: context.start }, startText(state)),
      seated && h("button.button.plain", { onclick: context.leave }, _("Leave my seat")),
    ),
  );
}

/** A row for each seat, taken or not. */
function chairs(state, context) {
  const { size, held } = state.lobby;
  const taken = state.seats.length + held.length;
  const free = (page.hosted ? Math.min(size, taken + 1) : size) - taken;
  return seatList([
    state.seats.map((_seat, seat) => takenSeat(state, context, seat)),
    held.map((name) =>
      emptySeat(name ? _("Held for {name}", { name: isolate(name) }) : _("Held for a player")),
    ),
    Array.from({ length: free }, () => emptySeat(_("Free seat"))),
  ]);
}

/** A head count, the viewer, and those who came last. */
function arrivals(state, context) {
  const { size, held } = state.lobby;
  const others = [...state.seats.keys()].filter((seat) => seat !== state.you);
  const long = others.length > LATEST_ARRIVALS;
  const shown = fold.open ? others : others.slice(-LATEST_ARRIVALS);
  const count = state.seats.length;
  return [
    h(
      "p.lobby-count",
      { key: "count" },
      h("strong", {}, size > CROWD ? playerCount(count) : seatsTaken(count, size)),
      held.length > 0 && ngettext("{count} seat is held", "{count} seats are held", held.length),
    ),
    seatList(
      [state.you, ...shown]
        .filter((seat) => seat !== null)
        .map((seat) => takenSeat(state, context, seat)),
    ),
    long &&
      fold.button(
        "button.link",
        context,
        fold.open ? _("Show only the latest") : _("Show everyone"),
      ),
  ];
}

const seatList = (rows) => h("ul.lobby-seats", { key: "seats", "aria-label": _("Seats") }, rows);

function takenSeat(state, context, seat) {
  return h(
    "li",
    { key: seat, class: seat === state.you && "own" },
    disc(seat),
    h("bdi", {}, context.nameOf(seat)),
    seatNote(state, seat),
    removeButton(state, seat),
  );
}

const emptySeat = (text) => h("li.free", {}, h("i"), h("span", {}, text));

function startText({ seats, lobby }) {
  if (seats.length === lobby.size) return _("Start");
  return ngettext("Start with {count} player", "Start with {count} players", seats.length);
}

function waitingText({ seats, lobby }) {
  if (page.round && !lobby.ready) return _("This group cannot play as it is. Ask the organizer.");
  // Neither a hosted match nor a large table need fill up: any count that the game takes will do.
  const large = lobby.size > MOST_ROWS;
  const needed =
    page.hosted || large ? lobby.counts.find((count) => count > seats.length) : lobby.size;
  const more = (count) =>
    ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", count);
  return {
    players: large && lobby.ready ? _("Start when everyone is here.") : more(needed - seats.length),
    answers: _("The match starts when everyone has answered."),
    returning: _("Waiting for the others from your last match."),
    bots:
      lobby.size > CROWD
        ? _("A few bots make up the numbers in a moment.")
        : _("Bots take the free seats in a few seconds."),
    player: _("Waiting for one of the players to press Start."),
    organizer: _("Waiting for the organizer to start the match."),
    host: lobby.may_start
      ? _("Start when everyone is here.")
      : _("Waiting for the host to start the match."),
    outgrown: closedText("outgrown"),
  }[lobby.waiting_for];
}
