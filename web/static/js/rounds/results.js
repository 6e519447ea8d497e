// A round's results on the event page, and the dialog that enters or corrects one.

import { dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { eventRequest } from "../event/actions.js";
import { _ } from "../i18n.js";
import { icon } from "../icons.js";
import { together } from "../phrases.js";

const MOST_NAMES = 8;

const hasWon = (outcome) => outcome === "win" || outcome === "shared";

/** `changed` is called once a result has been saved. */
export function resultList({ round, groups, byes }, nameOf, changed) {
  const line = (group) =>
    h(
      "li",
      { key: group.group },
      h("strong", { title: _("Table {number}", { number: group.table }) }, group.table),
      h("span.result-players", {}, players(group, nameOf), tags(group)),
      !group.live && enterButton(group, () => enterResult(round, group, nameOf).then(changed)),
    );
  const bye = h("li", { key: "byes" }, h("strong", {}, _("Bye")), together(byes.map(nameOf)));
  return h(
    "ul.round-results",
    { "aria-label": _("Results") },
    groups.map(line),
    byes.length > 0 && bye,
  );
}

function players({ players, outcomes }, nameOf) {
  if (players.length > MOST_NAMES) return h("span", {}, together(players.map(nameOf)));
  const crown = [icon("crown"), h("span.unseen", {}, _("Winner"))];
  return players.map((player, seat) => {
    const won = hasWon(outcomes[seat]);
    return h("span.player", { class: won && "won" }, won && crown, h("bdi", {}, nameOf(player)));
  });
}

const tags = ({ live, outcomes, entered }) => [
  live && h("span.tag", {}, _("Playing")),
  !live && outcomes.length === 0 && h("span.tag", { class: !entered && "warn" }, _("No result")),
  outcomes.includes("draw") && h("span.tag", {}, _("Draw")),
  entered && h("small", {}, _("entered by hand")),
];

function enterButton({ outcomes, entered }, onclick) {
  const missing = outcomes.length === 0 && !entered;
  const label = missing ? _("Enter result") : _("Change");
  return h("button.button.small", { class: !missing && "plain", onclick }, label);
}

function enterResult(round, group, nameOf) {
  const title = _("Round {round}, table {table}", { round, table: group.table });
  return openDialog(title, (close) => {
    const save = async (result) => {
      const path = `/rounds/${round}/groups/${group.group}/result`;
      if ((await eventRequest("PUT", path, result)) !== undefined) close();
    };
    const onsubmit = (submitted) => {
      submitted.preventDefault();
      return save({ kind: "won", winners: new FormData(submitted.target).getAll("winner") });
    };
    const choice = (player, seat) => {
      const box = { type: "checkbox", name: "winner", value: player };
      const checked = hasWon(group.outcomes[seat]);
      return h("label.option", {}, h("input", { ...box, checked }), h("bdi", {}, nameOf(player)));
    };
    const other = (kind, label) =>
      h("button.button", { type: "button", onclick: () => save({ kind }) }, label);
    return h(
      "form.stack",
      { onsubmit },
      h("fieldset.options", {}, h("legend", {}, _("Who won?")), group.players.map(choice)),
      h("button.button.primary", {}, _("Save the win")),
      h(
        "div.button-grid",
        {},
        other("drawn", _("It was a draw")),
        other("abandoned", _("Do not count it")),
      ),
      dialogButtons(close),
    );
  });
}
