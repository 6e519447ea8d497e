// A game's view, laid out for a wide screen. A phone stacks its blocks, but here a board or a map
// takes the whole height, and the other blocks stand beside it.

import { board } from "../board/board.js";
import { h } from "../dom.js";
import { fitted } from "./fit.js";

const CENTREPIECES = ["grid", "hexes", "map", "plot", "image"];

export function view(state, context) {
  const draw = (blocks) => board({ ...state, view: blocks }, context);
  const centrepiece = state.view.find(({ kind }) => CENTREPIECES.includes(kind));
  const others = state.view.filter((block) => block !== centrepiece);
  return h(
    "div.screen-view",
    { key: "view", "data-centrepiece": centrepiece?.kind },
    centrepiece && fitted("centrepiece", draw([centrepiece])),
    others.length > 0 && fitted("blocks", draw(others)),
  );
}
