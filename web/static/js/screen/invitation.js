// Before the start: how to join, and who has.

import { disc } from "../board/shapes.js";
import { h } from "../dom.js";
import { _, ngettext, pieces } from "../i18n.js";
import { page } from "../page.js";
import { qrImage } from "../sharing.js";
import { fitted } from "./fit.js";

/** Those who came before the latest are only discs, so that a new name can still be read. */
const MOST_NAMED = 24;

const joinAddress = () =>
  h("strong", { translate: "no" }, page.address.replace("http://", ""), h("wbr"), "/join");

export const heading = () =>
  h(
    "header.screen-heading",
    {},
    h("h1", {}, page.title),
    !page.hosted &&
      h(
        "p",
        {},
        _("Table {number}", page),
        page.tableName && [" · ", h("bdi", {}, page.tableName)],
      ),
  );

/** Without `state`, nobody has sat down yet. Without `code`, the viewer may not know it. */
export function invitation(code, state, context) {
  const seats = state?.seats ?? [];
  const earlier = Math.max(0, seats.length - MOST_NAMED);
  const arrival = ({ name }, seat) =>
    h("li", { key: name }, disc(seat), h("bdi", {}, context.nameOf(seat)));
  const arrived = [
    earlier > 0 &&
      h(
        "div.crowd",
        { "aria-hidden": true },
        seats.slice(0, earlier).map((_each, seat) => disc(seat)),
      ),
    h("ul", { "aria-label": _("Players") }, seats.map(arrival).slice(earlier)),
  ];
  return h(
    "div.invitation",
    {},
    code && joinCard(code),
    h(
      "section.arrivals",
      {},
      heading(),
      seats.length > 0 ? fitted("arrived", arrived) : h("p.arrivals-none", {}, page.summary),
      h(
        "footer",
        { role: "status" },
        seats.length > 0 &&
          h("strong", {}, ngettext("{count} player", "{count} players", seats.length)),
        h("span", {}, waitingText(state?.lobby)),
      ),
    ),
  );
}

function joinCard(code) {
  return h(
    "section.join-card",
    { key: "join" },
    qrImage({ code, number: page.number }),
    h("p", {}, pieces(_("Scan, or type the code at {address}"), { address: joinAddress() })),
    h("p.code", {}, code),
    page.unreachable && h("p.join-warning", {}, _("Phones cannot reach this address.")),
  );
}

/** For those who come late, or for the next match. */
export function joinCorner(code) {
  return (
    code &&
    h(
      "aside.join-corner",
      { key: "join", "aria-label": _("Scan to join") },
      qrImage({ code, number: page.number }),
      h("p.code", {}, code),
      h("p", {}, joinAddress()),
    )
  );
}

/** Beside a headline: the code if there is one, or else what is played. */
export const corner = (code) => h("div.corner", { key: "corner" }, joinCorner(code) || heading());

function waitingText(lobby) {
  if (lobby?.waiting_for === "answers") return _("The match starts when everyone has answered.");
  if (lobby?.waiting_for === "outgrown") return closedMessage({ status: "outgrown" });
  return lobby?.ready ? _("Ready to start") : _("Waiting for players…");
}

/** Why there is nothing to show. */
export const closedMessage = (table) =>
  ({
    paused: _("The event is paused."),
    outgrown: _("These tables are outgrown. Ask the organizer."),
    deleted: _("This table is closed."),
  })[table?.status] ?? _("Nobody is playing here now.");

export const message = (text) => [heading(), h("p.screen-message", { role: "status" }, text)];
