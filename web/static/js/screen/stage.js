// A view that a game drew for the room. The question or the news at its head stands in a band of
// its own, so that it stays large however much lies below. A banner's tone lights the whole screen.

import { board } from "../board/board.js";
import { withTypedById } from "../board/words.js";
import { h } from "../dom.js";
import { fitted } from "./fit.js";
import { view } from "./view.js";

const HEADLINES = ["prompt", "banner"];

const isHeadline = ({ kind }) => HEADLINES.includes(kind);

export function stage(state, context) {
  const head = headOf(state.view);
  const body = state.view.slice(head.length);
  const { text, tone } = head.find(isHeadline) ?? {};
  // Under another headline everything is new, and makes its own entrance.
  const key = JSON.stringify(text, withTypedById);
  return [
    h("div.backdrop", { key: "backdrop", "data-tone": tone }),
    h(
      "div.stage",
      { key, class: head.length === 0 ? "headless" : body.length === 0 && "headline-only" },
      head.length > 0 && fitted("headline", board({ ...state, view: head }, context)),
      body.length > 0 && view({ ...state, view: body }, context),
    ),
  ];
}

/** The first prompt or banner with the texts before it, if nothing else comes earlier. */
function headOf(blocks) {
  const first = blocks.findIndex(({ kind }) => kind !== "text");
  return first >= 0 && isHeadline(blocks[first]) ? blocks.slice(0, first + 1) : [];
}
