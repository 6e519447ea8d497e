// The way back to their seat, for someone who both steers the event and plays in it.

import { h, render } from "../dom.js";
import { _ } from "../i18n.js";
import { page, url } from "../page.js";
import { watch } from "../socket.js";

const place = document.getElementById("own-seat");

/** The group in which they sit. Watching it keeps them from counting as away while they steer. */
let watched = null;

/** Call with each state. */
export function showOwnSeat(event) {
  const sitsIn = ({ seats }) => seats.some(({ player }) => player === page.account);
  const groupAt = ({ playing, waiting }) => [...playing, ...waiting].find(sitsIn);
  const table = [...event.tables, ...event.deleted_tables].find(groupAt);
  const id = table && groupAt(table).id;
  if (id === watched?.id) return;
  hideOwnSeat();
  if (id) watched = { id, stop: watch(`group:${id}`, (state) => draw(id, table, state)) };
}

export function hideOwnSeat() {
  watched?.stop();
  watched = null;
  render(place);
}

function draw(id, table, { acting, you }) {
  // By `acting`, which is public: others may be looking at this screen.
  const toMove = acting?.includes(you);
  const text = toMove
    ? _("It is your turn at table {number}.", table)
    : _("You have a seat at table {number}.", table);
  const link = h("a.button.small", { href: url(`/g/${id}`) }, _("Back to my seat"));
  render(place, h("p.notice", { class: toMove && "warn" }, text, link));
}
