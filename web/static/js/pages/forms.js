// For pages that the server draws whole. A form with `data-api="METHOD /path"` goes to the API.

import { request } from "../api.js";
import { confirmed, dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { askFeedback } from "../feedback.js";
import { _ } from "../i18n.js";
import { toast } from "../notices.js";
import { url } from "../page.js";
import { copyButton } from "../sharing.js";

async function submit(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  const { api, question, consequence } = form.dataset;
  if (question && !(await confirmed(question, consequence, submitter.textContent))) return;
  const body = Object.fromEntries(new FormData(form, submitter));
  submitter.disabled = true;
  try {
    follow((await request(...api.split(" "), body)) ?? {});
  } catch ({ message }) {
    openDialog(_("That did not work"), (close) => [h("p", {}, message), dialogButtons(close)]);
  } finally {
    submitter.disabled = false;
  }
}

function follow(reply) {
  if (reply.group) location.assign(url(`/g/${reply.group}`));
  else if (reply.url) showResetLink(reply.url);
  else if (reply.changed === false) toast(_("Nothing has changed since the last fetch."));
  else location.reload();
}

function showResetLink(link) {
  openDialog(_("Reset link"), (close) => [
    h("p", {}, _("Give it to the account's owner. It sets a new password once, within a day.")),
    h("input", { readonly: true, value: link, "aria-label": _("Reset link") }),
    copyButton(_("Copy link"), link),
    dialogButtons(close),
  ]);
}

for (const form of document.querySelectorAll("[data-api]")) form.onsubmit = submit;

for (const button of document.querySelectorAll("[data-feedback]")) {
  button.onclick = () => askFeedback(button.dataset.feedback);
}

// Only the browser knows the reader's time zone.
const { lang } = document.documentElement;
for (const time of document.querySelectorAll("time[data-at]")) {
  const date = new Date(time.dataset.at * 1000);
  time.dateTime = date.toISOString();
  time.textContent = date.toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
}
