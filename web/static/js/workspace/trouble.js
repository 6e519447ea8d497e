// What is wrong with the game, and what to do about it.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";

export function trouble({ fault, match }) {
  const { scripted, played, running, dead_end } = match;
  const stopped = { number: played + 1 };
  if (fault && page.trial) {
    const heading = [fault.place && [h("code", {}, fault.place), " · "], _("The game has a fault")];
    return faultPanel(fault, heading, _("Undo the last move, or start a new match."));
  }
  if (fault) {
    const advice =
      running && played < scripted
        ? _("Move {number} failed. Save a fix and it is played again.", stopped)
        : _("Save a fix and the match goes on.");
    return faultPanel(fault, [h("code", {}, fault.place), " ", fault.kind], advice);
  }
  if (played < scripted) {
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

function faultPanel(fault, heading, advice) {
  return h(
    "div.fault",
    {},
    h(
      "div.fault-words",
      {},
      h("h2", {}, heading),
      fault.cause && h("p.fault-cause", {}, fault.cause),
      h("p", {}, advice),
    ),
    fault.source.length > 0 && source(fault),
  );
}

function source({ source, line }) {
  const row = ([number, text]) =>
    h(number === line ? "mark" : "span", {}, `${String(number).padStart(4)}  ${text}\n`);
  return h("pre", { tabindex: 0 }, source.map(row));
}
