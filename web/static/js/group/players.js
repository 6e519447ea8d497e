// Who sits in a group, as its lobby and its match both show it.

import { disc } from "../board/shapes.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";

export function seatNote(state, seat) {
  const { bot, name } = state.seats[seat];
  const note = seat === state.you ? _("you") : bot && !/^Bot\b/.test(name) && _("bot");
  return note && h("span.seat-note", {}, note);
}

export function playerStrip(state, context) {
  const player = (_seat, seat) => {
    const acting = state.acting.includes(seat);
    return h(
      "li",
      { class: acting && "acting", "aria-current": acting ? "true" : null },
      disc(seat),
      h("bdi", {}, context.nameOf(seat)),
      seatNote(state, seat),
    );
  };
  return h("ul.players", { "aria-label": _("Players") }, state.seats.map(player));
}

export function faultNotice({ faulted }) {
  const text = _("The game has a fault. Nothing is lost, and the organizer has been told.");
  return faulted && h("p.notice.danger", { key: "fault", role: "alert" }, text);
}
