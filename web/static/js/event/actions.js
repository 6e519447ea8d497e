// What the organizer's buttons do. The page itself changes only when a snapshot comes.

import { request } from "../api.js";
import { confirmed, dialogButtons, menu, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { showRefusal } from "../notices.js";
import { page, url } from "../page.js";
import { CROWD } from "../phrases.js";
import { editSessionZero } from "../session_zero/editor.js";
import { startDespite } from "../session_zero/starting.js";
import { copyButton } from "../sharing.js";
import { changeTable } from "./table_form.js";

const USUAL_BOTS = 5;

/** The reply, or undefined after a refusal, which is shown. */
export const eventRequest = (method, path, body) =>
  request(method, `/events/${page.event}${path}`, body).catch(showRefusal);

/** Without a `group` in the body, all that are ready. */
export async function start(missingAnswers, body) {
  if (await startDespite(missingAnswers)) await eventRequest("POST", "/start", body);
}

export async function pause() {
  const consequence = page.rounds
    ? _("Nobody can join, and no round can begin. Running matches finish.")
    : _("Everyone who is waiting is sent away. Running matches finish.");
  if (await confirmed(_("Pause the event?"), consequence, _("Pause"))) {
    await eventRequest("PATCH", "", { paused: true });
  }
}

export async function changeSetting(event, name, value, select) {
  const guestsGo =
    name === "access" &&
    value === "signed_in" &&
    event.tables.some(({ waiting, unlisted }) => waiting.length || unlisted?.waiting);
  const question = _("Seat only signed-in people?");
  const consequence = _("Guests who are waiting go back to the join page.");
  const sure = !guestsGo || (await confirmed(question, consequence, _("Change")));
  if (!sure || !(await eventRequest("PATCH", "", { [name]: value }))) select.value = event[name];
}

export async function deleteEvent() {
  const consequence = _(
    "Its codes stop working for good, and you can no longer copy it or download its results. Running matches finish.",
  );
  if (await confirmed(_("Delete this event?"), consequence, _("Delete")))
    await eventRequest("DELETE", "");
}

export async function endMatch(group) {
  const consequence = _("It ends for all its players, with no winner.");
  if (await confirmed(_("End this match?"), consequence, _("End the match"))) {
    await eventRequest("POST", `/groups/${group.id}/end`);
  }
}

export const holdClock = (group, held) =>
  eventRequest(held ? "POST" : "DELETE", `/groups/${group.id}/hold`);

export const botsLabel = ({ seats }) => (seats > CROWD ? _("Add bots") : _("Fill with bots"));

/** Bots take every free seat of a group or a table. At a table for a crowd, it asks how many. */
export function addBots({ seats }, where, taken = 0) {
  if (seats <= CROWD) return eventRequest("POST", "/bots", where);
  return askForBots("/bots", where, seats - taken);
}

export function askForBots(path, body, max) {
  return openDialog(_("Add bots"), (close) => {
    const onsubmit = async (submitted) => {
      submitted.preventDefault();
      const count = submitted.target.count.valueAsNumber;
      if ((await eventRequest("POST", path, { ...body, count })) !== undefined) close();
    };
    const count = { name: "count", type: "number", min: 1, max, value: Math.min(USUAL_BOTS, max) };
    return h(
      "form.stack",
      { onsubmit },
      h("label.field", {}, _("How many"), h("input", { ...count, required: true })),
      dialogButtons(close, h("button.button.primary", {}, _("Add bots"))),
    );
  });
}

async function resetTable(table) {
  const consequence = _("Everyone waiting at it goes back to the join page. Matches go on.");
  if (await confirmed(_("Reset table {number}?", table), consequence, _("Reset"))) {
    await eventRequest("POST", `/tables/${table.number}/reset`);
  }
}

async function renewCode(table) {
  const consequence = _("The old code and its printed card stop working. Everyone seated stays.");
  if (await confirmed(_("Give table {number} a new code?", table), consequence, _("New code"))) {
    if (await eventRequest("POST", `/tables/${table.number}/code`)) await remindOfCard(table);
  }
}

const cardUrl = ({ number }) => eventUrl(`/print?table=${number}`);

function remindOfCard(table) {
  return openDialog(_("Table {number} has a new code", table), (close) => [
    h("p", {}, _("Its printed card no longer works. Take it off the table, and print a new one.")),
    h("a.button.primary", { href: cardUrl(table) }, _("Print its card")),
    dialogButtons(close),
  ]);
}

export async function takeOver() {
  const consequence = _("It moves to your list of events, and off its organizer's.");
  if (await confirmed(_("Take this event over?"), consequence, _("Take it over"))) {
    if (await eventRequest("POST", "/take-over")) location.reload();
  }
}

async function deleteTable(table) {
  const consequence = _("Its code stops working for good. Running matches finish.");
  if (await confirmed(_("Delete table {number}?", table), consequence, _("Delete"))) {
    await eventRequest("DELETE", `/tables/${table.number}`);
  }
}

export function tableMenu(event, table) {
  return menu(
    _("Table {number}", table),
    [_("Game, seats and name"), () => changeTable(event, table)],
    !page.rounds && [botsLabel(table), () => addBots(table, { table: table.number })],
    [_("Session zero"), () => editSessionZero(page.event, table.number)],
    [_("Reset the table"), () => resetTable(table)],
    [_("New code"), () => renewCode(table)],
    [_("Print its card"), () => location.assign(cardUrl(table))],
    [_("Delete the table"), () => deleteTable(table), "danger"],
  );
}

export async function shareProjector(event) {
  const key = event.projector_key ?? (await eventRequest("POST", "/projector-link"))?.projector_key;
  if (!key) return;
  const link = `${page.address}/events/${event.code}/present?key=${key}`;
  const revoked = await openDialog(_("Projector link"), (close) => [
    h(
      "p",
      {},
      _(
        "It opens the projector view and each table's big screen on another computer, without signing in.",
      ),
    ),
    h("input", { readonly: true, value: link, "aria-label": _("Projector link") }),
    h(
      "div.button-grid",
      {},
      copyButton(_("Copy link"), link),
      h("button.button.danger", { onclick: () => close(true) }, _("Revoke the link")),
    ),
    dialogButtons(close),
  ]);
  if (revoked) await eventRequest("DELETE", "/projector-link");
}

export function checkNetwork() {
  return openDialog(_("Check the network"), (close) => [
    h("p", {}, _("Before the event, scan this with a phone on the players' network.")),
    h("img.qr-large", { src: url("/check/qr.svg"), alt: `${page.address}/check` }),
    h(
      "p.quiet",
      {},
      _(
        "If nothing opens, the phone cannot reach this computer. Put both on the same Wi-Fi, let Python through the firewall, or use a hotspot: guest networks often keep devices apart.",
      ),
    ),
    dialogButtons(close),
  ]);
}

export const eventUrl = (path) => url(`/events/${page.event}${path}`);
