// What the organizer can do about one player.

import { confirmed, dialogButtons, menu, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _, isolate } from "../i18n.js";
import { showRefusal } from "../notices.js";
import { page } from "../page.js";
import { showSeatCode } from "../sharing.js";
import { countPlayers } from "../sidebar.js";
import { send } from "../socket.js";
import { tablesDiffer, titleOf } from "../table_games.js";
import { eventRequest } from "./actions.js";

export function playerMenu(event, group, index, waiting) {
  const { player, left_by: leftBy, name } = group.seats[index];
  const seat = { player: player ?? leftBy, name };
  const standIn = () => send("stand_in", { group: group.id, seat: index }).catch(showRefusal);
  const removeBot = () => eventRequest("DELETE", `/groups/${group.id}/bots`);
  const playsHere = group.seats.some((each) => each.player === page.account);
  if (!seat.player) return menu(isolate(name), [_("Remove"), removeBot, "danger"]);
  return menu(
    isolate(name),
    group.stand_ins.includes(index) && [_("Let a bot play"), standIn],
    waiting && !event.rounds && [_("Move to another group"), () => movePlayer(event, group, seat)],
    [_("Rename"), () => rename(seat)],
    player &&
      !playsHere && [
        _("Move to another device"),
        () => showSeatCode(`/groups/${group.id}`, player),
      ],
    [_("Remove"), () => remove(seat), "danger"],
  );
}

export function removedPlayers({ removed }) {
  const readmit = ({ player, name }) =>
    h(
      "button.button.small",
      { key: player, onclick: () => eventRequest("POST", `/players/${player}/readmit`) },
      h("span", {}, _("Readmit {name}", { name: isolate(name) })),
    );
  return (
    removed.length > 0 &&
    h("section.row", { key: "removed" }, h("h2.eyebrow", {}, _("Removed")), removed.map(readmit))
  );
}

function movePlayer(event, from, seat) {
  const move = (where) => () => eventRequest("POST", "/move", { player: seat.player, ...where });
  const differ = tablesDiffer(event);
  const destinations = event.tables.flatMap((table) => {
    const named = (label) => (differ ? `${label} · ${isolate(titleOf(table))}` : label);
    const open = table.waiting.filter(({ seats }) => seats.length < table.seats);
    if (open.length === 0)
      return [[named(_("Table {number}", table)), move({ table: table.number })]];
    const label = (group) =>
      _("Table {number}, with {count} waiting", { ...table, count: countPlayers([group]) });
    return open
      .filter((group) => group.id !== from.id)
      .map((group) => [named(label(group)), move({ group: group.id })]);
  });
  return menu(_("Move {name} to", { name: isolate(seat.name) }), ...destinations);
}

export function rename({ player, name }) {
  return openDialog(_("Rename"), (close) => {
    const onsubmit = async (event) => {
      event.preventDefault();
      const renamed = { name: new FormData(event.target).get("name") };
      if ((await eventRequest("PATCH", `/players/${player}`, renamed)) !== undefined) close();
    };
    const input = h("input", { name: "name", value: name, required: true, maxlength: 40 });
    return h(
      "form.stack",
      { onsubmit },
      h("label.field", {}, _("Name"), input),
      dialogButtons(close, h("button.button.primary", {}, _("Rename"))),
    );
  });
}

export async function remove({ player, name }) {
  const question = _("Remove {name}?", { name: isolate(name) });
  const consequence = _("They lose their seat, and cannot sit or watch until you readmit them.");
  if (await confirmed(question, consequence, _("Remove"))) {
    await eventRequest("POST", `/players/${player}/remove`);
  }
}
