// Progress and scores: a bar that fills, or a place between two ends.

import { h } from "../dom.js";
import { write } from "./words.js";

export function bars({ bars }, scene) {
  const bar = ({ label, value, total, caption, opposite }) => {
    const sided = opposite != null;
    const lean = sided ? Math.sign(2 * value - total) : 0;
    const end = (words, ahead) => h("span", { class: ahead && "bar-ahead" }, write(words, scene));
    const figure = h("span.bar-figure", {}, write(caption ?? value, scene));
    const line = sided
      ? [end(opposite, lean < 0), figure, end(label, lean > 0)]
      : [end(label), figure];
    return h(
      "li.bar",
      { class: sided && "bar-sided", vars: { share: value / total } },
      h("p", {}, line),
      h("div.bar-track", {}, h("div.bar-fill")),
    );
  };
  return h("ul.board-bars", {}, bars.map(bar));
}
