// The seats that chose a tile, or that point at a person.

import { h } from "../../dom.js";
import { write } from "../words.js";

const MOST_NAMED = 8;

export function voters(seats, scene, lead) {
  if (seats.length === 0) return null;
  const named = seats.length > MOST_NAMED ? seats.slice(0, MOST_NAMED - 1) : seats;
  const others = seats.length - named.length;
  return h(
    "span.voters",
    {},
    lead && [h("span", {}, lead), " "],
    named.map((seat) => [
      h("span.voter", { key: seat }, write({ kind: "name", seat }, scene)),
      " ",
    ]),
    others > 0 && h("span.voter.voter-others", { key: "others" }, `+${others}`),
  );
}
