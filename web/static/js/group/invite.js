// In the lobby of a hosted match: how to bring others in, take them out again, and set options.

import { request } from "../api.js";
import { confirmed } from "../dialogs.js";
import { h } from "../dom.js";
import { optionFields } from "../game_options.js";
import { _, isolate } from "../i18n.js";
import { icon } from "../icons.js";
import { showRefusal } from "../notices.js";
import { page, url } from "../page.js";
import { editSessionZero } from "../session_zero/editor.js";
import { copyButton, showQr } from "../sharing.js";

const asHost = (method, path, body) =>
  request(method, `/events/${page.hosted.event}${path}`, body).catch(showRefusal);

/** For the host, beside each seat but their own. */
export function removeButton({ seats, you }, seat) {
  if (!page.hosted.event || seat === you) return null;
  const { name, bot } = seats[seat];
  const label = _("Remove {name}", { name: isolate(name) });
  const onclick = () => (bot ? asHost("DELETE", `/groups/${page.group}/bots`) : remove(name));
  // Bots are alike, so it is always the last that goes.
  if (bot && seats.slice(seat + 1).some((other) => other.bot)) return null;
  return h(
    "button.button.plain.small.seat-action",
    { "aria-label": label, onclick },
    icon("close"),
  );
}

async function remove(name) {
  const consequence = _("They lose their seat, and cannot come back to this match.");
  if (!(await confirmed(_("Remove {name}?", { name: isolate(name) }), consequence, _("Remove")))) {
    return;
  }
  // A lobby's snapshot has no ids, and no two of its seats have one name.
  const group = (await asHost("GET", ""))?.tables[0].waiting.find(({ id }) => id === page.group);
  const player = group?.seats.find((seat) => seat.name === name)?.player;
  if (player) await asHost("POST", `/players/${player}/remove`);
}

export function hostOptions({ lobby, options }) {
  const change = (changed) => asHost("PATCH", "", { options: changed });
  const fields = optionFields(lobby.offered, options, change);
  const label = _("Game options");
  return (
    fields.length > 0 &&
    h("section.host-options.panel", { key: "options", "aria-label": label }, fields)
  );
}

export function inviteBar({ seats, lobby, table, pact }) {
  const { event, opensEvents } = page.hosted;
  const show = () => showQr({ code: table, number: 1 }, _("Scan to join"));
  // Each tap is one more bot, so this does not wait for the last.
  const addBot = () => void asHost("POST", "/bots", { group: page.group, count: 1 });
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
        h(
          "a.button",
          { href: url(`/g/${page.group}/screen`), target: "_blank" },
          icon("screen"),
          _("Big screen"),
        ),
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
      opensEvents &&
      h(
        "a.on-felt",
        { href: url(`/games/${page.game}/event`) },
        _("For a whole room, run an event"),
      ),
  ];
}
