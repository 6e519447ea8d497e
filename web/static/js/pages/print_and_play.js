// A version's cards on paper, with marks to cut by.

import { h, render } from "../dom.js";
import { cardFace } from "../editor/faces.js";
import { copiesIn, fieldsOf, rowNumbers } from "../editor/sheet.js";
import { page, url } from "../page.js";

const SIDE = 3;
// In millimetres, as in print_and_play.css.
const CARD = { width: 63, height: 88 };
const MARK = 6;
const SMALLEST_TYPE = 0.35;
const LETTER_COUNTRIES = ["US", "CA", "MX", "PH", "CL", "CO", "VE"];

const { sheet, differences } = page.design;
const choices = document.getElementById("choices");
const pages = document.getElementById("pages");

function cutMarks() {
  const [width, height] = [SIDE * CARD.width, SIDE * CARD.height];
  const lines = Array.from({ length: SIDE + 1 }, (_each, index) => {
    const [x, y] = [index * CARD.width, index * CARD.height];
    return `M${x} ${-MARK}V${height + MARK}M${-MARK} ${y}H${width + MARK}`;
  });
  const viewBox = `0 0 ${width} ${height}`;
  return h("svg.cut-marks", { viewBox, "aria-hidden": true }, h("path", { d: lines.join("") }));
}

function card(row) {
  const footer = [fieldsOf(sheet, row).deck, `v${page.number}`].filter(Boolean).join(" · ");
  return h("div.board.cut-card", { "data-row": row }, cardFace(sheet, row), h("small", {}, footer));
}

function draw() {
  const { paper, changed } = choices.elements;
  document.getElementById("paper").href = url(`/static/css/paper/${paper.value}.css`);
  const isWanted = (_row, place) =>
    !changed?.checked || differences.some(({ index }) => index === place);
  const rows = rowNumbers(sheet)
    .filter(isWanted)
    .flatMap((row) => Array(copiesIn(sheet, [row])).fill(row));
  const leaves = Array.from({ length: Math.ceil(rows.length / SIDE ** 2) }, (_each, index) =>
    rows.slice(index * SIDE ** 2, (index + 1) * SIDE ** 2),
  );
  const leaf = (some) => h("section.leaf", {}, h("div.cut-cards", {}, cutMarks(), some.map(card)));
  render(pages, leaves.map(leaf));
  fitType();
}

/** Shrink the type of each card that its words overflow. All are measured at once, for speed. */
function fitType() {
  let faces = [...pages.querySelectorAll(".own-card")];
  for (let scale = 1; faces.length > 0 && scale >= SMALLEST_TYPE; scale *= 0.92) {
    for (const face of faces) face.style.setProperty("--type", scale);
    faces = faces.filter((face) => face.scrollHeight > face.clientHeight + 1);
  }
}

choices.onchange = draw;
choices.onsubmit = async (event) => {
  event.preventDefault();
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  print();
};
if (LETTER_COUNTRIES.includes(navigator.language.split("-")[1]))
  choices.elements.paper.value = "letter";
draw();
