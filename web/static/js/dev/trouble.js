// What is wrong with the game, and what to do about it.

import { h } from "../dom.js";
import { _ } from "../i18n.js";

export function trouble({ fault, script, played, running, dead_end }) {
  const stopped = { number: played + 1 };
  if (fault) {
    const advice =
      running && played < script.length
        ? _("Move {number} failed. Save a fix and it is played again.", stopped)
        : _("Save a fix and the match goes on.");
    return h(
      "div.fault",
      {},
      h(
        "div.fault-words",
        {},
        h("h2", {}, h("code", {}, fault.place), " ", fault.kind),
        h("p.fault-cause", {}, fault.cause),
        h("p", {}, advice),
      ),
      fault.source.length > 0 && source(fault),
    );
  }
  if (played < script.length) {
    return h(
      "p.notice.warn",
      {},
      _("Move {number} is no longer legal. Play on from here.", stopped),
    );
  }
  return (
    dead_end && h("p.notice.warn", {}, _("Dead end: no seat has a move, and there is no result."))
  );
}

function source({ source, line }) {
  const row = ([number, text]) =>
    h(number === line ? "mark" : "span", {}, `${String(number).padStart(4)}  ${text}\n`);
  return h("pre", { tabindex: 0 }, source.map(row));
}
