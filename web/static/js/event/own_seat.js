// The way back to their seat, for someone who both steers the event and plays in it.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page, url } from "../page.js";
import { watch } from "../socket.js";

/** The group in which they sit. Watching it keeps them from counting as away while they steer. */
let watched = null;

export function ownSeat(event, redraw) {
  const sitsIn = ({ seats }) => seats.some(({ player }) => player === page.account);
  const groupAt = ({ playing, waiting }) => [...playing, ...waiting].find(sitsIn);
  const table = [...event.tables, ...event.deleted_tables].find(groupAt);
  const id = table && groupAt(table).id;
  if (id !== watched?.id) follow(id, redraw);
  if (!id) return null;
  // By `acting`, which is public: others may be looking at this screen.
  const toMove = watched.state?.acting?.includes(watched.state.you);
  return h(
    "p.notice.own-seat",
    { key: "own-seat", class: toMove && "warn", role: "status" },
    toMove
      ? _("It is your turn at table {number}.", table)
      : _("You have a seat at table {number}.", table),
    h("a.button.small", { href: url(`/g/${id}`) }, _("Back to my seat")),
  );
}

export const stopFollowingSeat = () => follow(null);

function follow(id, redraw) {
  watched?.stop();
  const onState = (state) => {
    watched.state = state;
    redraw();
  };
  watched = id ? { id, stop: watch(`group:${id}`, onState) } : null;
}
