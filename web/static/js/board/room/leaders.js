// A scoreboard. Behind each line is a bar, of which what has just been won is the bright end.

import { h } from "../../dom.js";
import { write } from "../words.js";

const { lang } = document.documentElement;
const plain = new Intl.NumberFormat(lang);
const signed = new Intl.NumberFormat(lang, { signDisplay: "always" });

export function leaders({ leaders }, scene) {
  const best = Math.max(1, ...leaders.map(({ score }) => score));
  const shareOf = (score) => Math.min(1, Math.max(0, score / best));
  const leader = ({ label, score, gain = 0 }, place) => {
    const rank = leaders.findIndex((other) => other.score === score) + 1;
    return h(
      "li.leader",
      {
        class: label.kind === "name" && label.seat === scene.you && "leader-you",
        "data-rank": rank,
        vars: { share: shareOf(score), before: shareOf(score - gain), place },
      },
      h("span.leader-rank", {}, rank),
      h("span.leader-label", {}, write(label, scene)),
      gain !== 0 &&
        h("span.leader-gain", { class: gain < 0 && "leader-loss" }, signed.format(gain)),
      h("span.leader-score", { key: "score" }, plain.format(score)),
    );
  };
  return h("ol.leaders", {}, leaders.map(leader));
}
