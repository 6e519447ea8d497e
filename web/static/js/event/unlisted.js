// The groups that a crowded event's snapshots only count.

import { dialogButtons, openDialog } from "../dialogs.js";
import { h, render } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { eventRequest } from "./actions.js";
import { troubles, unlistedTrouble } from "./attention.js";

const MOST_FOUND = 20;

/** The button that ends a table's list. `drawGroup(group, waiting)` describes one of its groups. */
export function moreGroups(table, drawGroup) {
  if (!table.unlisted) return null;
  const { waiting, playing, in_trouble: count } = table.unlisted;
  return h(
    "div.row.more-groups",
    { key: "unlisted" },
    h("button.button", { onclick: () => findGroup(table, drawGroup) }, andMore(waiting + playing)),
    count > 0 && h("p.tag.warn", {}, unlistedTrouble(count)),
  );
}

const andMore = (count) => ngettext("and {count} more group", "and {count} more groups", count);

async function findGroup(shown, drawGroup) {
  const event = await eventRequest("GET", "");
  const tables = event ? [...event.tables, ...event.deleted_tables] : [];
  const table = tables.find(({ number }) => number === shown.number);
  if (!table) return;
  const listed = new Set([...shown.waiting, ...shown.playing].map(({ id }) => id));
  // Those that the page does not show come first, and of them those in trouble.
  const rank = (group) => 2 * listed.has(group.id) + (troubles(group, false).length === 0);
  const groups = [...table.waiting, ...table.playing].sort((a, b) => rank(a) - rank(b));

  const results = (typed) => {
    const found = groups.filter((group) => isFoundBy(group, typed.trim().toLowerCase()));
    const rest = found.length - MOST_FOUND;
    return [
      found.slice(0, MOST_FOUND).map((group) => drawGroup(group, table.waiting.includes(group))),
      rest > 0 && h("p.quiet", {}, andMore(rest)),
      found.length === 0 && h("p.quiet", {}, _("No group at this table has that name or number.")),
    ];
  };
  const oninput = ({ target }) => render(document.getElementById("found"), results(target.value));
  await openDialog(_("Table {number}", table), (close) => {
    // The list is not live, so it goes as soon as the organizer acts on it.
    const onclick = ({ target }) => target.closest("button:not([data-stays])") && close();
    return [
      h("label.field", {}, _("A player's name or a group's number"), h("input", { oninput })),
      h("div.stack.found-groups", { id: "found", onclick }, results("")),
      dialogButtons(close),
    ];
  });
}

const isFoundBy = ({ number, seats }, typed) =>
  String(number) === typed || seats.some(({ name }) => name.toLowerCase().includes(typed));
