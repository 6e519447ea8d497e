// The one code for the whole room: showing it, and replacing one that has leaked.

import { closeDialogs, confirmed } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { showQr } from "../sharing.js";
import { eventRequest, eventUrl } from "./actions.js";

export function showRoomCode({ room, rounds }) {
  const projector = { href: eventUrl("/present?show=room"), target: "_blank" };
  return showQr({ code: room.code, number: 0 }, _("Room code"), {
    note: rounds
      ? _("Whoever scans it plays from the next round on.")
      : _("Whoever scans it is sent to a table that needs a player."),
    actions: [
      h("a.button", projector, _("Show it on the projector")),
      h("a.button", { href: eventUrl("/print?table=0") }, _("Print its card")),
      h("button.button.danger", { onclick: renew }, _("New code")),
    ],
  });
}

async function renew() {
  closeDialogs();
  const consequence = _("The old code and its printed card stop working. Everyone seated stays.");
  if (await confirmed(_("Give the room a new code?"), consequence, _("New code"))) {
    const event = await eventRequest("POST", "/room/code");
    if (event) await showRoomCode(event);
  }
}
