// The live tables of the event being looked at, under its name in the sidebar.

import { h, render } from "./dom.js";
import { _ } from "./i18n.js";
import { page, url } from "./page.js";

export const countPlayers = (groups) => groups.reduce((sum, { seats }) => sum + seats.length, 0);

export function showTablesInSidebar(event) {
  render(
    document.getElementById("sidebar-tables"),
    event.tables.map((table) => {
      const groups = [...table.playing, ...table.waiting];
      const href = groups.length
        ? url(`/g/${groups[0].id}`)
        : url(`/events/${event.code}#table-${table.number}`);
      const here = groups.some(({ id }) => id === page.group);
      return h(
        "li",
        { key: table.number },
        h(
          "a",
          { href, "aria-current": here ? "true" : null },
          _("Table {number}", table),
          h("small", {}, tableStatus(event, table)),
        ),
      );
    }),
  );
}

function tableStatus(event, { playing, waiting }) {
  const parts = [
    playing.length && _("{count} playing", { count: countPlayers(playing) }),
    waiting.length && _("{count} waiting", { count: countPlayers(waiting) }),
  ].filter(Boolean);
  return parts.join(" · ") || (event.paused ? _("Paused") : _("Empty"));
}
