// A form with `data-api="METHOD /path"` goes to the API. With `method="dialog"`, it stays as it
// is if it is sent before this script has come.

import { request } from "./api.js";
import { confirmed, dialogButtons, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { _, isolate, pieces } from "./i18n.js";
import { toast } from "./notices.js";
import { url } from "./page.js";
import { copyButton } from "./sharing.js";
import { goTo, oneAtATime } from "./taps.js";

async function submit(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  const { api, question, consequence, name } = form.dataset;
  const asked = question && pieces(question, { name: isolate(name) }).join("");
  if (asked && !(await confirmed(asked, consequence, submitter.textContent))) return;
  const body = Object.fromEntries(new FormData(form));
  // Safari before 16.4 ignores a submitter that is given to `FormData`.
  if (submitter.name) body[submitter.name] = submitter.value;
  try {
    await follow((await request(...api.split(" "), body)) ?? {});
  } catch ({ message }) {
    openDialog(_("That did not work"), (close) => [h("p", {}, message), dialogButtons(close)]);
  }
}

function follow(reply) {
  if (reply.group) return goTo(url(`/g/${reply.group}`));
  if (reply.url) {
    const use = _("Give it to the account's owner. It sets a new password once, within a day.");
    return showOnce(_("Reset link"), use, reply.url, _("Copy link"));
  }
  if (reply.token) {
    const use = _("Copy it now. It is not shown again.");
    return showOnce(_("Your token"), use, reply.token, _("Copy")).then(() => location.reload());
  }
  if (reply.changed === false) return toast(_("Nothing has changed since the last fetch."));
  return location.reload();
}

function showOnce(title, use, secret, copy) {
  return openDialog(title, (close) => [
    h("p", {}, use),
    h("input", { readonly: true, value: secret, "aria-label": title }),
    copyButton(copy, secret),
    dialogButtons(close),
  ]);
}

for (const form of document.querySelectorAll("[data-api]")) {
  form.onsubmit = oneAtATime(submit);
  form.dataset.ready = "";
}
