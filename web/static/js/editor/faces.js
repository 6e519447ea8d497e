// A row of a sheet, drawn by the code that draws it for the players.

import { board } from "../board/board.js";
import { describeOwn, ownFace } from "../board/card_faces.js";
import { h } from "../dom.js";
import { page, url } from "../page.js";
import { cellsOf, fieldsOf } from "./sheet.js";

const NOT_VALUES = ["name", "count", "text", "image", "deck", "colour"];

const saved = new Set(page.design?.pictures);
const scene = { catalogue: {}, pictures: url(`/versions/${page.version}/pictures`), redraw() {} };

/** A picture can be shown only once the server has it. */
const shown = (image) => (saved.has(image) ? image : undefined);

export function cardFace(sheet, row) {
  const { name = "", text, image, colour } = fieldsOf(sheet, row);
  const values = cellsOf(sheet, row)
    .filter((cell) => cell.text && !NOT_VALUES.includes(cell.key))
    .map((cell) => [cell.heading.toLowerCase().replaceAll("_", " "), cell.text]);
  const card = { title: name, text, image: shown(image), colour };
  if (values.length > 0) card.values = values;
  return [h("span.unseen", {}, describeOwn(card, scene)), ownFace(card, "large", scene)];
}

export function questionFace(sheet, row) {
  const { question = "", answer = "", image, ...rest } = fieldsOf(sheet, row);
  const wrong = [1, 2, 3, 4, 5].map((number) => rest[`wrong${number}`]).filter(Boolean);
  const tiles = [{ label: answer, verdict: "right" }, ...wrong.map((label) => ({ label }))];
  const view = [
    { kind: "prompt", text: question },
    shown(image) && { kind: "image", image, text: image },
    { kind: "tiles", tiles },
  ];
  return board({ view: view.filter(Boolean), moves: [], acting: [] }, scene);
}
