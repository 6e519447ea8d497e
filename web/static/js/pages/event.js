import { h, render } from "../dom.js";
import { controls, links, tableAdder, totals, warnings } from "../event/controls.js";
import { tableCard } from "../event/table.js";
import { _ } from "../i18n.js";
import { page, url } from "../page.js";
import { showTablesInSidebar } from "../sidebar.js";
import { watch } from "../socket.js";

function draw(event) {
  if (event.deleted) return location.replace(url("/events"));
  const tables = event.tables.map((table) => tableCard(event, table));
  render(document.getElementById("links"), links(event));
  render(
    document.getElementById("dashboard"),
    warnings(event),
    controls(event),
    totals(event),
    h("ul.tables", { key: "tables", "aria-label": _("Tables") }, tables),
    tableAdder(event),
  );
  showTablesInSidebar(event);
}

watch(`event:${page.event}`, draw, () => location.reload());
