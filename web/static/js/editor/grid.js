// The sheet as rows and columns, with each mistake in its cell.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";
import { current, mistakesIn } from "./draft.js";
import { cellsOf, rowNumbers } from "./sheet.js";

export function grid({ editRow, addColumn }) {
  const sheet = current("sheet");
  const cell = (row, { column, text }) => {
    const own = mistakesIn(row).filter((each) => each.column === column);
    // By keyboard, the row's button leads to the same dialog.
    const onclick = page.editable ? () => editRow(row, column) : null;
    return h(
      "td",
      { class: own.length > 0 && "mistaken", dir: "auto", translate: "no", onclick },
      text,
      own.map(({ message }) => h("p.mistake", {}, message)),
    );
  };
  const line = (row) => {
    const name = _("row {number}", { number: row });
    const edit = { "aria-label": _("Edit {name}", { name }) };
    const number = page.editable
      ? h("button.link", { ...edit, onclick: () => editRow(row) }, row)
      : row;
    return h(
      "tr",
      { key: row },
      h("th", { scope: "row", class: mistakesIn(row).length > 0 && "mistaken" }, number),
      cellsOf(sheet, row).map((each) => cell(row, each)),
    );
  };
  const headings = cellsOf(sheet, sheet.header_row).map(({ heading }) =>
    h("th", { scope: "col" }, h("bdi", {}, heading)),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    addColumn(event.target.elements.heading.value.trim());
    event.target.reset();
  };
  const heading = { name: "heading", required: true, pattern: ".*\\S.*", maxlength: 40 };
  return [
    h(
      "div.sheet",
      { tabindex: 0, role: "region", "aria-label": _("Sheet") },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, _("Row")), headings)),
        h("tbody", {}, rowNumbers(sheet).map(line)),
      ),
    ),
    page.editable &&
      h(
        "form.row.inline-form",
        { onsubmit },
        h("input", { ...heading, "aria-label": _("Heading"), placeholder: _("Heading") }),
        h("button.button", {}, _("Add a column")),
      ),
  ];
}
