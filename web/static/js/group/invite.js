// In the lobby of a hosted match: how to bring others in.

import { request } from "../api.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { icon } from "../icons.js";
import { showRefusal } from "../notices.js";
import { page, url } from "../page.js";
import { editSessionZero } from "../session_zero/editor.js";
import { copyButton, showQr } from "../sharing.js";

export function inviteBar({ seats, lobby, table, pact }) {
  const { event, admin } = page.hosted;
  const show = () => showQr({ code: table, number: 1 }, _("Scan to join"));
  const addBot = () =>
    request("POST", `/events/${event}/bots`, { group: page.group, count: 1 }).catch(showRefusal);
  return [
    h(
      "section.invite.panel.stack",
      { key: "invite", "aria-label": _("Invite people") },
      h("p.code.code-large", {}, table),
      h(
        "div.row",
        {},
        copyButton(_("Copy link"), `${page.address}/t/${table}`),
        h("button.button", { onclick: show }, icon("qr"), _("QR code")),
        event &&
          seats.length < lobby.size &&
          h("button.button", { onclick: addBot }, _("Add a bot")),
        event &&
          !pact?.tally &&
          h(
            "button.button",
            { key: "zero", onclick: () => editSessionZero(event) },
            _("Session zero"),
          ),
      ),
    ),
    event &&
      admin &&
      h(
        "a.on-felt",
        { href: url(`/games/${page.game}/event`) },
        _("For a whole room, run an event"),
      ),
  ];
}
