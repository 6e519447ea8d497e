// Session zero on the event page.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { url } from "../page.js";
import { editSessionZero } from "./editor.js";
import { answeredText, templateName } from "./words.js";

const setting = ({ session_zero: name }) => _("Session zero: {name}", { name: templateName(name) });

export const eventSetting = (event) =>
  h(
    "button.button",
    { key: "session-zero", onclick: () => editSessionZero(event.code) },
    setting(event),
  );

/** Shown only on a table that differs from its event. */
export const tableSetting = (table) =>
  table.own_session_zero && h("p.tag", { key: "session-zero" }, setting(table));

export function groupProgress({ id, pact }, waiting) {
  if (pact?.sealed) {
    return h("a.button.small", { key: "pact", href: url(`/g/${id}/pact`) }, _("Pact"));
  }
  const counted = pact && waiting && answeredText(pact.respondents, pact.missing);
  return counted && h("span.tag", { key: "answers" }, counted);
}

export const missingIn = (groups) =>
  groups.reduce((sum, { pact }) => sum + (pact?.missing ?? 0), 0);
