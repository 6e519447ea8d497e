// Every card or question as the players will see it, with its mistakes and what has changed.

import { isColour } from "../board/colours.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { current, draft, mistakesIn } from "./draft.js";
import { cardFace, questionFace } from "./faces.js";
import { copiesIn, decksOf, fieldsOf, rowNumbers } from "./sheet.js";

const KINDS = { added: _("New"), changed: _("Changed"), removed: _("Removed") };

const isCards = page.kind === "cards";
const differences = page.design?.differences ?? [];

export function gallery(actions) {
  const sheet = current("sheet");
  const decks = isCards ? decksOf(sheet) : [{ deck: "", rows: rowNumbers(sheet) }];
  const add = h(
    "button.button",
    { onclick: actions.addRow },
    isCards ? _("Add a card") : _("Add a question"),
  );
  return [
    isSaved(sheet) && changeList(),
    decks.map(({ deck, rows }) =>
      h(
        "section.stack.gallery",
        { key: deck },
        h("h2", {}, deck && [h("bdi", {}, deck), " · "], size(sheet, rows)),
        h(
          `ul.gallery-${page.kind}`,
          {},
          rows.map((row) => entry(sheet, row, actions)),
        ),
      ),
    ),
    page.editable && h("div.row", {}, add),
  ];
}

const isSaved = (sheet) => sheet === page.design?.sheet;

function size(sheet, rows) {
  if (!isCards) return ngettext("{count} question", "{count} questions", rows.length);
  return ngettext("{count} card", "{count} cards", copiesIn(sheet, rows));
}

function entry(sheet, row, { editRow }) {
  const mistakes = mistakesIn(row);
  const { name, question, image, seconds, colour } = fieldsOf(sheet, row);
  const copies = isCards ? copiesIn(sheet, [row]) : 1;
  const place = row - sheet.header_row - 1;
  const difference = isSaved(sheet) && differences.find(({ index }) => index === place);
  const isPictureToCome =
    image && (draft.files.has(image) || !page.design?.pictures.includes(image));
  const title = name ?? question ?? _("row {number}", { number: row });
  const edit = {
    "aria-label": _("Edit {name}", { name: title }),
    onclick: () => editRow(row),
  };
  return h(
    "li.entry",
    { key: row, id: `row-${row}`, class: mistakes.length > 0 && "entry-mistaken" },
    h(
      "div.entry-face",
      {},
      isCards ? h("div.board", {}, cardFace(sheet, row)) : questionFace(sheet, row),
      page.editable && h("button.entry-edit", edit),
    ),
    h(
      "p.row.entry-notes",
      {},
      copies !== 1 && h("strong", {}, `× ${copies}`),
      !isCards && seconds && h("strong", {}, _("{seconds} s", { seconds })),
      difference && h("span.tag.gold", {}, KINDS[difference.kind]),
      isPictureToCome && h("small", {}, h("bdi", {}, image)),
    ),
    isCards && colour && !isColour(colour) && unknownColour(colour),
    mistakes.map(({ message, column }) =>
      h("p.mistake", {}, column && [h("bdi", {}, sheet.headings[column - 1]), ": "], message),
    ),
  );
}

const unknownColour = (colour) =>
  h(
    "small",
    {},
    _("“{colour}” is drawn grey. Use a name such as teal, or a code such as #2a9d8f.", { colour }),
  );

function changeList() {
  if (differences.length === 0) return null;
  const cell = ([column, [before, after]]) =>
    h(
      "span.change",
      {},
      h("bdi", {}, column),
      ": ",
      before && h("del", {}, h("bdi", {}, before)),
      " → ",
      h("ins", {}, h("bdi", {}, after || "—")),
    );
  const line = ({ kind, name, cells }) =>
    h(
      "li.row",
      {},
      h("span.tag", { class: kind === "removed" ? "danger" : "gold" }, KINDS[kind]),
      h("strong", {}, h("bdi", {}, name)),
      Object.entries(cells).map(cell),
    );
  const count = differences.length;
  return h(
    "details.panel.changes",
    { open: count <= 8 },
    h(
      "summary",
      {},
      ngettext(
        "{count} change since the version before",
        "{count} changes since the version before",
        count,
      ),
    ),
    h("ul.stack", {}, differences.map(line)),
  );
}
