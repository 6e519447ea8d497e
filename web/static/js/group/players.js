// Who sits in a group, as its lobby and its match both show it.

import { disc, icon } from "../board/shapes.js";
import { say, write } from "../board/words.js";
import { h } from "../dom.js";
import { _, isolate } from "../i18n.js";
import { playerCount } from "../phrases.js";
import { Fold, MOST_ROWS, youFirst } from "./folding.js";

const MOST_AWAITED = 1;

const fold = new Fold();

export function seatNote(state, seat) {
  const { bot, away, named, stood_in: stoodIn } = state.seats[seat];
  // A bot that shows its own name needs no note.
  const unmarkedBot = bot && (stoodIn || !named);
  const note = seat === state.you ? _("you") : unmarkedBot ? _("bot") : away && _("away");
  return note && h("span.seat-note", {}, note);
}

/** The players of a match. Of many, only the viewer and whoever is waited for, until unfolded. */
export function playerStrip(state, context) {
  const all = byTeam(state, context);
  const list = (seats, ...rest) =>
    h(
      "ul.players",
      { class: rest.length > 0 && "many", "aria-label": _("Players") },
      rest,
      seats.map((seat) => player(state, context, seat)),
    );
  if (all.length <= MOST_ROWS) return list(all);
  const awaited = state.acting.length <= MOST_AWAITED ? state.acting : [];
  const few = all.filter((seat) => seat === state.you || awaited.includes(seat));
  const out = state.out?.length ?? 0;
  const toggle = fold.button(
    "button",
    context,
    playerCount(all.length),
    out > 0 && h("span.seat-note", {}, _("{count} out", { count: out })),
    icon("down"),
  );
  return list(youFirst(fold.open ? all : few, state.you), h("li.everyone", { key: "all" }, toggle));
}

function player(state, context, seat) {
  const acting = state.acting.includes(seat);
  const out = state.out?.includes(seat);
  const team = state.teams?.[seat];
  return h(
    "li",
    { key: seat, class: out ? "out" : acting && "acting", "aria-current": acting ? "true" : null },
    disc(seat),
    h("bdi", {}, context.nameOf(seat)),
    team != null && h("span.team", {}, write(team, context)),
    seatNote(state, seat),
    out && h("span.seat-note", {}, _("out")),
  );
}

/** The sentence that names the winners' team, if they are all of one. */
export function winningTeam({ result, teams }, context) {
  const named = result.winners.map((seat) => teams?.[seat] && say(teams[seat], context));
  return new Set(named).size === 1 && named[0] ? _("Winners: {team}", { team: named[0] }) : null;
}

/** The seats, with each team's side by side. */
function byTeam({ seats, teams }, context) {
  const names = teams?.map((team) => (team === null ? null : say(team, context))) ?? [];
  const place = (seat) => names.indexOf(names[seat]);
  return [...seats.keys()].sort((one, other) => place(one) - place(other));
}

/** The ways out when the match is held up by someone, or a bot is playing for the viewer. */
export function standInBar(state, context) {
  const bar = (text, label, onclick) =>
    h("p.notice.stand-in", {}, h("span", {}, text), h("button.button.small", { onclick }, label));
  if (state.phase === "playing" && state.seats[state.you]?.bot) {
    return bar(_("A bot is playing for you."), _("Take my seat back"), context.takeBack);
  }
  const seat = state.stand_ins?.find((each) => state.acting.includes(each));
  if (seat === undefined) return null;
  const who = { name: isolate(context.nameOf(seat)) };
  const text = state.seats[seat].away ? _("{name} is away.", who) : _("{name} has not moved.", who);
  return bar(text, _("Let a bot play"), () => context.standIn(seat));
}

export function faultNotice({ faulted }) {
  const text = _("The game has a fault. Nothing is lost, and the organizer has been told.");
  return faulted && h("p.notice.danger", { key: "fault", role: "alert" }, text);
}
