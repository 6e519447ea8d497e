// What the organizer should look at.

import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { serverTime } from "../page.js";

const LONG_WAIT_MINUTES = 3;

/** A group's troubles in words, the worst first. */
export function troubles(group, waiting) {
  const away = group.seats.filter((seat) => seat.away && !seat.bot).length;
  const minutes = Math.floor((serverTime() - group.since) / 60);
  return [
    group.faulted && _("The game has a fault"),
    group.stalled && _("The match has stalled"),
    away > 0 && ngettext("{count} player is away", "{count} players are away", away),
    waiting && minutes >= LONG_WAIT_MINUTES && _("Waiting for {minutes} min", { minutes }),
  ].filter(Boolean);
}

export const tableTroubles = ({ waiting, playing }) => [
  ...playing.flatMap((group) => troubles(group, false)),
  ...waiting.flatMap((group) => troubles(group, true)),
];

/** With thirty tables, the one in trouble may be off the screen. */
export function attentionList({ tables }) {
  const links = tables.flatMap((table) => {
    const [trouble] = tableTroubles(table);
    const text = _("Table {number}: {trouble}", { number: table.number, trouble });
    return trouble ? [h("a", { key: table.number, href: `#table-${table.number}` }, text)] : [];
  });
  const title = h("strong", {}, _("Needs attention"));
  return links.length > 0 && h("p.notice.warn.attention-list", { key: "attention" }, title, links);
}
