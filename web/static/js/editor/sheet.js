// A sheet as the server sends it: `headings`, and `rows` of text by the numbers that they have in
// their file. No function here changes the sheet that it is given.

const keyOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[\s_-]+|[:*]$/g, "")
    .replace("color", "colour");

const BLANK = {
  cards: ["name", "count", "text", "image", "deck", "colour"],
  quiz: ["question", "answer", "wrong 1", "wrong 2", "wrong 3", "seconds", "image"],
};

export const blankSheet = (kind) => ({ header_row: 1, headings: BLANK[kind], rows: {} });

export const rowNumbers = (sheet) => Object.keys(sheet.rows).map(Number);

export const nextRow = (sheet) => Math.max(sheet.header_row, ...rowNumbers(sheet)) + 1;

/** A row's cells that have a heading, each as `{ key, heading, column, text }`. */
export function cellsOf(sheet, row) {
  return sheet.headings
    .map((heading, index) => {
      const text = sheet.rows[row]?.[index] ?? "";
      return { key: keyOf(heading), heading, column: index + 1, text };
    })
    .filter(({ key }) => key);
}

/** A row's filled cells by their keys, such as `name` and `wrong1`. */
export function fieldsOf(sheet, row) {
  const filled = cellsOf(sheet, row).filter(({ text }) => text);
  return Object.fromEntries(filled.map(({ key, text }) => [key, text]));
}

/** `texts` are by column. Without any, the row is removed. */
export function withRow(sheet, row, texts) {
  const { [row]: _old, ...rows } = sheet.rows;
  const cells = sheet.headings.map((_heading, index) => texts?.[index + 1] ?? "");
  return { ...sheet, rows: cells.some(Boolean) ? { ...rows, [row]: cells } : rows };
}

/** The sheet with a column of this heading, if it had none. */
export function withColumn(sheet, heading) {
  if (sheet.headings.some((each) => keyOf(each) === keyOf(heading))) return sheet;
  return { ...sheet, headings: [...sheet.headings, heading] };
}

export function asFile(sheet, name) {
  const quoted = (text = "") => `"${text.replaceAll('"', '""')}"`;
  const line = (cells) => sheet.headings.map((_heading, index) => quoted(cells[index])).join(",");
  const lines = [sheet.headings, ...Object.values(sheet.rows)].map(line);
  return new File([`\ufeff${lines.join("\r\n")}`], name);
}
