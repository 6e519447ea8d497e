import { closeDialogs } from "../dialogs.js";
import { h, render } from "../dom.js";
import { takeOver } from "../event/actions.js";
import { attentionList } from "../event/attention.js";
import { controls, links, played, tableAdder, totals, warnings } from "../event/controls.js";
import { followHelpers } from "../event/helpers.js";
import { showName } from "../event/naming.js";
import { cardsSwitch, isLarge, overview, tablesWithCards } from "../event/overview.js";
import { hideOwnSeat, showOwnSeat } from "../event/own_seat.js";
import { removedPlayers } from "../event/players.js";
import { tableCard } from "../event/table.js";
import { _ } from "../i18n.js";
import { page, url } from "../page.js";
import { showRounds } from "../rounds/panel.js";
import { showTablesInSidebar } from "../sidebar.js";
import { watch } from "../socket.js";
import { onGameWords } from "../table_games.js";
import { oneAtATime } from "../taps.js";

const REDRAW_MS = 10_000;
const MOST_NAMED = 3;

let shown = null;

function draw(event) {
  shown = event;
  if (event.deleted) return location.replace(url("/events"));
  const finishing = event.deleted_tables.filter(({ playing, unlisted }) => playing[0] || unlisted);
  const tables = [...event.tables, ...finishing].sort((one, other) => one.number - other.number);
  const large = isLarge(event);
  const cards = (large ? tablesWithCards(tables) : tables).map((table) =>
    tableCard(event, table, finishing.includes(table)),
  );
  render(document.getElementById("played"), played(event));
  render(document.getElementById("links"), links(event));
  render(
    document.getElementById("dashboard"),
    warnings(event),
    large && attentionList(tables, MOST_NAMED),
    controls(event),
    !large && attentionList(tables),
    totals(event),
    large && [overview(tables), cardsSwitch(redraw)],
    h("ul.tables", { key: "tables", "aria-label": _("Tables") }, cards),
    removedPlayers(event),
    tableAdder(event),
  );
  showOwnSeat(event);
  showTablesInSidebar(event);
  showName(event);
  followHelpers(event);
}

function onRefusal({ code }) {
  if (code !== "forbidden") return location.reload();
  shown = null;
  closeDialogs();
  hideOwnSeat();
  for (const part of document.querySelectorAll("#run-by, #rounds, #sidebar-tables")) {
    part.hidden = true;
  }
  const away = h("a.button.small", { href: url("/events") }, _("Your events"));
  render(document.getElementById("links"));
  render(
    document.getElementById("dashboard"),
    h("p.notice.warn", { role: "alert" }, _("You no longer steer this event."), away),
  );
}

const redraw = () => shown && draw(shown);

onGameWords(redraw);
addEventListener("hashchange", () => {
  redraw();
  document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "nearest" });
});
watch(`event:${page.event}`, draw, onRefusal);
if (page.rounds) showRounds();

document.getElementById("take-over")?.addEventListener("click", oneAtATime(takeOver));

// A wait grows long without any snapshot.
setInterval(redraw, REDRAW_MS);
