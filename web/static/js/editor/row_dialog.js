// One card or question, to be changed cell by cell.

import { dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";
import { cellsOf, pictureName } from "./sheet.js";

const LONG = ["text", "question"];
const PICTURES = "image/png, image/jpeg, image/webp, image/svg+xml";

/** Resolves with `{ texts, picture: [name, file] }`, with `{}` to remove the row, or with nothing. */
export function editRow(sheet, row, mistakes, wanted) {
  const cells = cellsOf(sheet, row);
  const focus = wanted ?? mistakes[0]?.column ?? cells[0].column;
  const isNew = !sheet.rows[row];
  const title = page.kind === "cards" ? _("Card") : _("Question");
  const notice = ({ message }) => h("p.notice.danger", {}, message);
  const nameFor = (file) => pictureName(sheet, row, file.name);

  return openDialog(title, (close) => {
    const onsubmit = (event) => {
      event.preventDefault();
      const { elements } = event.target;
      const typed = cells.map(({ column }) => [column, elements[`cell-${column}`].value.trim()]);
      const file = elements.picture?.files[0];
      close({ texts: Object.fromEntries(typed), picture: file && [nameFor(file), file] });
    };
    const remove = { type: "button", onclick: () => close({}) };
    return h(
      "form.stack.row-form",
      { onsubmit },
      mistakes.filter(({ column }) => !cells.some((cell) => cell.column === column)).map(notice),
      cells.map((cell) => field(cell, mistakes, cell.column === focus, nameFor)),
      dialogButtons(
        close,
        !isNew && h("button.button.danger", remove, _("Remove")),
        h("button.button.primary", {}, _("Done")),
      ),
    );
  });
}

function field({ key, heading, column, text }, mistakes, autofocus, nameFor) {
  const own = mistakes.filter((each) => each.column === column);
  const name = `cell-${column}`;
  const props = { name, id: name, autofocus, dir: "auto", "aria-invalid": own.length > 0 };
  if (own.length > 0) props["aria-describedby"] = `${name}-mistake`;
  const isLong = LONG.includes(key) || text.includes("\n");
  const control = isLong
    ? h("textarea", { ...props, rows: 3 }, text)
    : h("input", { ...props, value: text, autocomplete: "off" });
  return h(
    "div.field",
    { class: (isLong || key === "image") && "wide" },
    h("label", { for: name }, h("bdi", {}, heading)),
    key === "image" ? h("div.row.inline-form", {}, control, pictureButton(name, nameFor)) : control,
    own.map(({ message }) => h("small.mistake", { id: `${name}-mistake` }, message)),
  );
}

function pictureButton(cell, nameFor) {
  const onchange = ({ target: { form, files } }) => {
    if (files[0]) form.elements[cell].value = nameFor(files[0]);
  };
  const input = h("input", { type: "file", name: "picture", accept: PICTURES, onchange });
  return h("label.button.file-button", {}, _("Choose"), input);
}
