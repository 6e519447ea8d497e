// Numbers as people type them: "3,5", "1 000 000", "1,250.75", "−4".

const { lang } = document.documentElement;
const OWN_POINT = (1.5).toLocaleString(lang)[1];

/** The number that a text means, or NaN. */
export function readNumber(typed, { decimals = 0 }) {
  const text = typed
    .normalize("NFKC")
    .replace(/[\s'’]/g, "")
    .replace(/^[−–]/, "-");
  // The last mark is the decimal point, unless it groups thousands.
  const grouped = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/.exec(text);
  if (grouped && (grouped[2] || grouped[1] !== OWN_POINT || decimals === 0)) {
    return Number(text.replace(/[.,]/g, ""));
  }
  const mixed = /^[-+]?\d{1,3}([.,])\d{3}(\1\d{3})*(?!\1)[.,]\d+$/.exec(text);
  const plain = (mixed ? text.replaceAll(mixed[1], "") : text).replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}

/** A number of four digits may be a year, so only longer ones are grouped. */
export const writeNumber = (number) =>
  number.toLocaleString(lang, { maximumFractionDigits: 6, useGrouping: Math.abs(number) >= 1e4 });
