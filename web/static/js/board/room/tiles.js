// Large answers. A place has the same colour and shape on every screen, so a room can point at it.

import { h } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { isOffered, isSent, isTarget, moveButton } from "../moves.js";
import { icon } from "../shapes.js";
import { say, write } from "../words.js";
import { voters } from "./voters.js";

const COLOURS = 6;
const SHAPES = [
  "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z",
  "M12 2 23 21H1z",
  "M3 3h18v18H3z",
  "m12 1 3.4 7.2 7.6 1-5.6 5.4 1.5 7.9-6.9-3.9-6.9 3.9 1.5-7.9L1 9.2l7.6-1z",
  "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
  "M14 2a10 10 0 1 0 8 13.5A8.5 8.5 0 0 1 14 2z",
  "m12 1 10 11-10 11L2 12z",
  "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12z",
];
/** Answers of up to this many letters, in words of up to that many, fit two to a line. */
const SHORT = { answer: 32, word: 12 };

export function tiles({ tiles, style = "answers" }, scene) {
  const isChosen = (each) => Boolean(each.chosen) || isSent(each, scene);
  const judged = tiles.some(({ verdict }) => verdict === "right");
  const decided = tiles.some(isChosen) && !tiles.some(({ count }) => count != null);
  const asking = tiles.some((each) => isOffered(each, scene));
  const most = Math.max(1, ...tiles.map(({ count = 0 }) => count));

  const tile = (each, place) => {
    const chosen = isChosen(each);
    const passedOver = decided ? !chosen : asking && !isOffered(each, scene);
    const faded = judged ? each.verdict !== "right" : passedOver;
    const look = ["tile", chosen && "tile-chosen", faded && "tile-faded"].filter(Boolean).join(" ");
    const props = {
      class: look,
      "data-verdict": each.verdict,
      vars: { tile: `var(--tile-${place % COLOURS})`, share: (each.count ?? 0) / most, place },
    };
    const content = face({ ...each, chosen }, place, scene);
    return h(
      "li",
      {},
      isTarget(each) ? moveButton(each, scene, props, content) : h("div", props, content),
    );
  };

  const short = style === "answers" && tiles.every(({ label }) => isShort(say(label, scene)));
  const props = { class: short && "tiles-short", "data-count": tiles.length };
  return h(`ul.tiles.tiles-${style}`, props, tiles.map(tile));
}

const isShort = (text) =>
  text.length <= SHORT.answer && text.split(" ").every(({ length }) => length <= SHORT.word);

function face({ label, caption, count, seats = [], chosen, verdict }, place, scene) {
  const shape = h("path", { d: SHAPES[place % SHAPES.length] });
  const notes = [
    chosen && _("your choice"),
    verdict && (verdict === "right" ? _("right") : _("wrong")),
    count != null && ngettext("chosen by {count} player", "chosen by {count} players", count),
  ].filter(Boolean);
  return [
    h("svg.tile-shape", { viewBox: "0 0 24 24", "aria-hidden": true }, shape),
    h(
      "span.tile-words",
      {},
      h("span.tile-label", {}, write(label, scene)),
      caption != null && h("span.tile-caption", {}, write(caption, scene)),
      notes.length > 0 && h("span.for-the-ear", {}, `, ${notes.join(", ")}`),
      // A caption can be a name too.
      voters(seats, scene, caption != null && _("Votes:")),
    ),
    (verdict || count != null) &&
      h(
        "span.tile-outcome",
        { "aria-hidden": true },
        verdict && h("span.tile-verdict", {}, icon(verdict === "right" ? "tick" : "close")),
        count != null && h("span.tile-count", {}, count),
      ),
    count != null && h("span.tile-bar", { key: "bar" }),
  ];
}
