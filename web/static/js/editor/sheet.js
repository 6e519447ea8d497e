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

/** Each as `{ deck, rows }`, in the sheet's order. */
export function decksOf(sheet) {
  const decks = new Map();
  for (const row of rowNumbers(sheet)) {
    const { deck = "" } = fieldsOf(sheet, row);
    const key = deck.toLowerCase();
    if (!decks.has(key)) decks.set(key, { deck, rows: [] });
    decks.get(key).rows.push(row);
  }
  return [...decks.values()];
}

export const copiesIn = (sheet, rows) =>
  rows
    .map((row) => Number(fieldsOf(sheet, row).count ?? 1))
    .reduce((sum, count) => sum + (Number.isInteger(count) ? count : 1), 0);

/** As the server compares pictures: without folder, ending, case or punctuation. */
const stemOf = (name) => name.toLowerCase().replace(/^.*\/|\.\w+$|[^\p{L}\p{N}]/gu, "");

/** A name for a row's picture that replaces no other row's. A phone calls every photo the same. */
export function pictureName(sheet, row, wanted) {
  const others = rowNumbers(sheet).filter((each) => each !== row);
  const taken = new Set(others.map((each) => stemOf(fieldsOf(sheet, each).image ?? "")));
  let name = wanted;
  for (let number = 2; taken.has(stemOf(name)); number++) {
    name = wanted.replace(/(\.\w+)?$/, ` ${number}$1`);
  }
  return name;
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
