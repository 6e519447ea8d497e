// Handing a table's code to people: its QR, its link, the code itself.

import { request } from "./api.js";
import { dialogButtons, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { showRefusal } from "./notices.js";
import { page, url } from "./page.js";

const COPIED_MS = 1500;

/** Here and below, the room is the table with the number 0. */
export function qrImage(table, props = {}) {
  const alt = table.number === 0 ? _("QR code of the room") : _("QR code of table {number}", table);
  return h("img", { src: url(`/t/${table.code}/qr.svg`), alt, ...props });
}

export function copyButton(label, text) {
  const onclick = ({ currentTarget: button }) => {
    // Not `navigator.clipboard`, which plain http does not have.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    // Safari copies only while something is selected.
    getSelection().selectAllChildren(button);
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    getSelection().removeAllRanges();
    button.textContent = copied ? _("Copied") : text;
    if (copied) setTimeout(() => button.replaceChildren(label), COPIED_MS);
  };
  return h("button.button", { type: "button", "aria-live": "polite", onclick }, label);
}

export function showQr(table, title = _("Table {number}", table), { note, actions } = {}) {
  const file = table.number === 0 ? "room" : `table-${table.number}`;
  const download = (format, label) =>
    h(
      "a.button",
      { href: url(`/t/${table.code}/qr.${format}`), download: `${file}.${format}` },
      label,
    );
  return openDialog(title, (close) => [
    note && h("p", {}, note),
    qrImage(table, { class: "qr-large" }),
    h("p.code.code-large", {}, table.code),
    h(
      "div.button-grid",
      {},
      copyButton(_("Copy link"), `${page.address}/t/${table.code}`),
      copyButton(_("Copy code"), table.code),
      download("png", _("Download PNG")),
      download("svg", _("Download SVG")),
      actions,
    ),
    dialogButtons(close),
  ]);
}

/** A one-time code for a seat at this path of the API. Without `player`, the path says whose. */
export async function showSeatCode(path, player) {
  const offer = await request("POST", `${path}/seat-code`, { player }).catch(showRefusal);
  if (!offer) return;
  await openDialog(_("Move to another device"), (close) => [
    h("p", {}, _("Scan this on the other device, or type the code where a table's code goes.")),
    h("img.qr-large", { src: url(`/seat/${offer.code}/qr.svg`), alt: _("QR code of the seat") }),
    h("p.code.code-large", {}, offer.code),
    h("p.quiet", {}, _("It works once, within 12 hours. Whoever has it can take the seat.")),
    dialogButtons(close),
  ]);
}
