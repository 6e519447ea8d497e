// Renaming an event, and copying it under a name.

import { request } from "../api.js";
import { dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { showRefusal } from "../notices.js";
import { url } from "../page.js";
import { goTo } from "../taps.js";

const MAX_NAME = 80;

export function renameEvent({ code, name }) {
  const note = _("Codes stay the same. Printed cards keep the old name.");
  return askForName(_("Rename the event"), note, name, _("Save"), (typed) =>
    request("PATCH", `/events/${code}`, { name: typed }),
  );
}

export function copyEvent({ code, name }) {
  const note = _(
    "The copy has the same settings and tables, with new codes and each game's current version. Players, results and helpers stay behind.",
  );
  return askForName(_("Copy the event"), note, name, _("Open the copy"), async (typed) => {
    const copy = await request("POST", `/events/${code}/copy`, { name: typed });
    await goTo(url(`/events/${copy.code}`));
  });
}

function askForName(title, note, value, action, send) {
  return openDialog(title, (close) => {
    const onsubmit = (submitted) => {
      submitted.preventDefault();
      return send(new FormData(submitted.target).get("name")).then(close, showRefusal);
    };
    const field = { name: "name", value, required: true, maxlength: MAX_NAME, dir: "auto" };
    return h(
      "form.stack",
      { onsubmit },
      h("label.field", {}, _("Event name"), h("input", field)),
      h("p.quiet", {}, note),
      dialogButtons(close, h("button.button.primary", {}, action)),
    );
  });
}

/** Show the event's present name wherever the page came with one. */
export function showName({ name }) {
  const heading = document.querySelector("h1 bdi");
  if (heading.textContent === name) return;
  document.title = document.title.replace(heading.textContent, () => name);
  const listed = document.querySelector(".sidebar-event[aria-current] bdi");
  for (const place of [heading, listed].filter(Boolean)) place.textContent = name;
}
