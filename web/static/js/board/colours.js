// A game's own colours, and the ink that can be read on each.

const palette = document.createElement("canvas").getContext("2d");
const UNKNOWN = "#6b6f76";
// At this luminance, black and white stand out equally, both by more than 4.5 to 1.
const MIDDLE = 0.179;

/** `vars` for a colour's name or code: `paint` is its code, and `ink` is black or white. */
export function paint(colour) {
  palette.fillStyle = UNKNOWN;
  // A spreadsheet may well say `light blue` or `FF0000`.
  palette.fillStyle = colour.replaceAll(" ", "").replace(/^[\da-f]{6}$/i, "#$&");
  const code = palette.fillStyle.startsWith("#") ? palette.fillStyle : UNKNOWN;
  return { paint: code, ink: luminance(code) > MIDDLE ? "#000000" : "#ffffff" };
}

export const isColour = (colour) => paint(colour).paint !== UNKNOWN;

function luminance(code) {
  const [red, green, blue] = code.match(/\w\w/g).map((digits) => {
    const share = Number.parseInt(digits, 16) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
