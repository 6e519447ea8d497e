// The accounts that steer an event beside its organizer.

import { request } from "../api.js";
import { confirmed, dialogButtons, openDialog } from "../dialogs.js";
import { h, render } from "../dom.js";
import { _, isolate } from "../i18n.js";
import { page } from "../page.js";
import { eventRequest } from "./actions.js";

let helpers = [];

export function showHelpers() {
  const closed = openDialog(_("Helpers"), (close) => [
    h(
      "p",
      {},
      _(
        "A helper steers this event as its organizer does, but cannot delete it or name other helpers.",
      ),
    ),
    h("div", { id: "helpers" }),
    page.owns && adder(),
    dialogButtons(close),
  ]);
  drawList();
  return closed;
}

/** Call with each state, so that an open dialog follows it. */
export function followHelpers(event) {
  helpers = event.helpers;
  drawList();
}

function drawList() {
  const place = document.getElementById("helpers");
  if (!place) return;
  const none = h("p.quiet", {}, _("No helpers yet."));
  render(place, helpers.length > 0 ? h("ul.listing", {}, helpers.map(helperRow)) : none);
}

function helperRow({ player, name }) {
  const self = player === page.account;
  const onclick = () => (self ? stepDown() : dismiss(player, name));
  return h(
    "li",
    { key: player },
    h("bdi", {}, name),
    (self || page.owns) &&
      h("button.button.small", { onclick }, self ? _("Step down") : _("Dismiss")),
  );
}

async function add(submitted) {
  submitted.preventDefault();
  const form = submitted.target;
  const error = document.getElementById("helper-error");
  try {
    await request("POST", `/events/${page.event}/helpers`, Object.fromEntries(new FormData(form)));
    form.reset();
    render(error);
  } catch ({ message }) {
    render(error, h("p.notice.danger", {}, message));
  }
}

function adder() {
  const field = { name: "name", required: true, autocomplete: "off", autofocus: true, dir: "auto" };
  return h(
    "form.stack",
    { onsubmit: add },
    h(
      "label.field",
      {},
      _("Name of an account"),
      h("input", field),
      h("small", {}, _("Anyone can create one, under Sign in.")),
    ),
    h("button.button.primary", {}, _("Add a helper")),
    h("div", { id: "helper-error", role: "alert" }),
  );
}

async function dismiss(player, name) {
  const question = _("Dismiss {name}?", { name: isolate(name) });
  const consequence = _(
    "They lose this page at once. A projector link that they have copied works until you revoke it.",
  );
  if (await confirmed(question, consequence, _("Dismiss"))) {
    await eventRequest("DELETE", `/helpers/${player}`);
  }
}

async function stepDown() {
  const consequence = _("You lose this page, until the organizer names you again.");
  if (await confirmed(_("Stop helping at this event?"), consequence, _("Step down"))) {
    await eventRequest("DELETE", `/helpers/${page.account}`);
  }
}
