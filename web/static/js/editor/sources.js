// The place to drop files, and the list of those that wait to be saved.

import { dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { icon } from "../icons.js";
import { page, url } from "../page.js";
import { current, draft } from "./draft.js";
import { asPasted, chosenIn } from "./dropping.js";

const LISTED_FILES = 12;

const HINTS = {
  cards: [
    _("Drop your spreadsheet and pictures here"),
    _(
      "A row for each card. Only the column “name” is needed; “count”, “text”, “image”, “deck” and “colour” are understood, and any other is written on the card. Pictures can be loose, in a folder or in a zip.",
    ),
  ],
  quiz: [
    _("Drop your spreadsheet of questions here"),
    _(
      "A row for each question, with the columns “question”, “answer” and “wrong 1”. You can add “wrong 2” to “wrong 5”, “seconds”, and “image” with your pictures.",
    ),
  ],
  code: [
    _("Drop the game's folder here, or a zip of it"),
    _("It needs game.toml and game.py. Send all of its files each time."),
  ],
};

export function sources(actions) {
  const [invitation, hint] = HINTS[page.kind];
  const isSheet = page.kind !== "code";
  const isEmpty = !current("sheet");
  const afterwards =
    page.game && draft.files.size === 0
      ? _("What you do not replace stays as it is.")
      : _("Pictures show once you have saved them.");
  const onchange = ({ target }) => {
    actions.take(chosenIn(target));
    target.value = "";
  };
  const paste = async () => {
    const text = await askForRows();
    if (text) actions.take([asPasted(text)]);
  };
  const sample = { href: url(`/my-games/samples/${page.kind}.xlsx`), download: true };
  return h(
    "section.drop-zone",
    { class: isEmpty && "drop-zone-empty", "aria-label": _("Files") },
    h(
      "div",
      {},
      h("h2", {}, page.game && isSheet ? _("Drop a new spreadsheet or pictures here") : invitation),
      h("p.quiet", {}, isEmpty ? hint : afterwards),
    ),
    h(
      "div.row",
      {},
      h(
        "label.button.file-button",
        { class: isEmpty && "primary" },
        _("Choose files"),
        h("input", { type: "file", multiple: true, onchange }),
      ),
      isSheet && h("button.button", { type: "button", onclick: paste }, _("Paste rows")),
      isSheet && isEmpty && h("button.button", { onclick: actions.addRow }, _("Type them here")),
    ),
    isSheet && isEmpty && h("a", sample, _("Download a sample sheet")),
    waiting(actions),
  );
}

function waiting({ leaveOut }) {
  const names = [...draft.files.keys()];
  if (names.length === 0) return null;
  const chip = (label, some) =>
    h(
      "li.file-chip",
      { key: label },
      h("bdi", {}, label),
      h(
        "button",
        { "aria-label": _("Leave out {name}", { name: label }), onclick: () => leaveOut(some) },
        icon("close"),
      ),
    );
  const rest = names.slice(LISTED_FILES);
  return h(
    "ul.row.file-chips",
    { "aria-label": _("Files to be sent") },
    names.slice(0, LISTED_FILES).map((name) => chip(name, [name])),
    rest.length > 0 && chip(ngettext("{count} more file", "{count} more files", rest.length), rest),
  );
}

function askForRows() {
  return openDialog(_("Paste rows"), (close) => {
    const onsubmit = (event) => {
      event.preventDefault();
      close(event.target.elements.rows.value);
    };
    return h(
      "form.stack",
      { onsubmit },
      h(
        "label.field",
        {},
        _("Copy the cells in your spreadsheet, with their headings, and paste them here."),
        h("textarea.pasted", { name: "rows", rows: 8, required: true, wrap: "off" }),
      ),
      dialogButtons(close, h("button.button.primary", {}, _("Use these rows"))),
    );
  });
}
