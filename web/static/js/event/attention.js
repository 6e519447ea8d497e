// What the organizer should look at.

import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { serverTime } from "../page.js";
import { CROWD } from "../phrases.js";

const LONG_WAIT_MINUTES = 3;
// Trouble that is only counted ranks just after a stall, the least that it can be.
const UNLISTED = { rank: 2, size: -1 };
const OUTGROWN = { rank: 1, size: -1 };

/** A group's troubles, the worst first. Each has its `text`, its `rank`, and a `size` for ties. */
export function troubles(group, waiting) {
  // In a crowd somebody is always away, and its head count says how many.
  const away =
    group.seats.length > CROWD ? 0 : group.seats.filter((seat) => seat.away && !seat.bot).length;
  const minutes = Math.floor((serverTime() - group.since) / 60);
  const waited = waiting && minutes >= LONG_WAIT_MINUTES;
  return [
    group.alert && { text: _("The players have stopped the game") },
    group.faulted && { text: _("The game has a fault") },
    group.stalled && { text: _("The match has stalled") },
    group.clock === "held" && { text: _("The clock is held") },
    away > 0 && {
      text: ngettext("{count} player is away", "{count} players are away", away),
      size: away,
    },
    waited && { text: _("Waiting for {minutes} min", { minutes }), size: minutes },
  ].flatMap((trouble, rank) => (trouble ? [{ size: 0, rank, ...trouble }] : []));
}

const worstFirst = (one, other) => one.rank - other.rank || other.size - one.size;

export const unlistedTrouble = (count) =>
  ngettext("{count} more group needs attention", "{count} more groups need attention", count);

export const worstTrouble = ({ waiting, playing, unlisted, outgrown }) =>
  [
    ...(outgrown ? [{ text: _("The game no longer takes its seats"), ...OUTGROWN }] : []),
    ...(unlisted?.in_trouble ? [{ text: unlistedTrouble(unlisted.in_trouble), ...UNLISTED }] : []),
    ...playing.flatMap((group) => troubles(group, false)),
    ...waiting.flatMap((group) => troubles(group, true)),
  ].sort(worstFirst)[0];

/** The tables that are in trouble, the worst first. */
export const byTrouble = (tables) =>
  tables
    .map((table) => ({ table, ...worstTrouble(table) }))
    .filter(({ text }) => text)
    .sort(worstFirst)
    .map(({ table }) => table);

/** With thirty tables, the one in trouble may be off the screen. */
export function attentionList(tables, most = Infinity) {
  const troubled = byTrouble(tables);
  const links = troubled.slice(0, most).map((table) => {
    const { number } = table;
    const label = _("Table {number}: {trouble}", { number, trouble: worstTrouble(table).text });
    return h("a", { key: number, href: `#table-${number}` }, label);
  });
  const rest = troubled.length - links.length;
  const more = rest > 0 && ngettext("and {count} more table", "and {count} more tables", rest);
  const title = h("strong", {}, _("Needs attention"));
  const props = { key: "attention", role: "status" };
  return links.length > 0 && h("p.notice.warn.attention-list", props, title, links, more);
}
