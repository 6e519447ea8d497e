// One function for each kind of block in protocol/blocks.py.

import { h } from "../dom.js";
import { bars } from "./bars.js";
import { cards } from "./cards.js";
import { choices, scale } from "./choices.js";
import { dice } from "./dice.js";
import { grid } from "./grid.js";
import { map } from "./maps/loading.js";
import { isTarget } from "./moves.js";
import { picker } from "./picker.js";
import { picks } from "./picks.js";
import { plot } from "./plot.js";
import { prompt } from "./prompt.js";
import { banner, image } from "./room/banner.js";
import { covered, coverKey } from "./room/covered.js";
import { inputBox } from "./room/input_box.js";
import { leaders } from "./room/leaders.js";
import { people } from "./room/people.js";
import { tiles } from "./room/tiles.js";
import { dock } from "./tabletop/dock.js";
import { steppers } from "./tabletop/steppers.js";
import { zones } from "./tabletop/zones.js";
import { say, write } from "./words.js";

const KINDS = {
  text,
  prompt,
  cards,
  dice,
  grid,
  hexes: map,
  map,
  counters,
  bars,
  plot,
  choices,
  scale,
  picker,
  picks,
  row,
  inputbox: inputBox,
  banner,
  image,
  tiles,
  people,
  leaders,
  zones,
  steppers,
  dock: (block, scene) => dock(block, scene, blocks(block.blocks, scene)),
  covered: (block, scene) => covered(block, scene, () => blocks(block.blocks, scene)),
};
const SELF_LABELLED = ["inputbox", "covered"];
const ALWAYS_TAPPABLE = ["picker", "picks", "inputbox"];

/** These blocks, and all that their rows hold. */
export const allBlocks = (list) => list.flatMap((each) => [each, ...allBlocks(each.blocks ?? [])]);

export function blocks(list, scene) {
  return list.map((block, index) => {
    const { kind, label } = block;
    const labelled = label != null && !SELF_LABELLED.includes(kind);
    const acting = label?.kind === "name" && scene.acting?.includes(label.seat);
    return h(
      `div.block.block-${kind}`,
      {
        key: lastingKey(block, scene) ?? `${index} ${kind}`,
        class: [labelled && "block-labelled", acting && "block-acting", ...traits(block)]
          .filter(Boolean)
          .join(" "),
        role: labelled && "group",
        "aria-label": labelled ? say(label, scene) : null,
      },
      labelled && h("p.block-label", { "aria-hidden": true }, write(label, scene)),
      KINDS[kind](block, scene),
    );
  });
}

/** A map keeps its zoom, a field its caret and a cover its finger, though blocks come and go. */
function lastingKey(block, scene) {
  if (block.kind === "inputbox") return `input ${block.key}`;
  if (block.kind === "dock") return block.kind;
  if (block.kind === "covered") return coverKey(block, scene);
  return KINDS[block.kind] === map ? block.kind : null;
}

/** What a block holds, as classes, since older browsers have no `:has()` to ask it. */
function traits(block) {
  const parts = partsOf(block);
  return [
    parts.some((part) => ALWAYS_TAPPABLE.includes(part.kind) || isTarget(part)) && "block-tappable",
    parts.some(({ face, marked }) => face != null && marked) && "block-marked",
    block.kind === "prompt" && block.style !== "heading" && "block-filling",
  ];
}

function partsOf(part) {
  // Where a cover lies must not depend on what is under it.
  if (part.kind === "covered") return [part];
  const { blocks, cards, dice, choices, tiles, people, rows } = part;
  const inner = blocks ?? cards ?? dice ?? choices ?? tiles ?? people ?? rows?.flat() ?? [];
  return [part, ...inner.flatMap(partsOf)];
}

function text({ text, style = "plain" }, scene) {
  return h(`p.text-${style}`, {}, write(text, scene));
}

function counters({ counters }, scene) {
  const counter = ({ label, value }) =>
    h("div", {}, h("dt", {}, write(label, scene)), h("dd", {}, value));
  const pictured = counters.every(({ label }) => label.kind === "icon");
  const look = pictured ? "pictured" : counters.length > 4 && "many";
  return h("dl.board-counters", { class: look }, counters.map(counter));
}

function row({ blocks: inner, compact }, scene) {
  const props = {
    class: compact ? "compact" : inner.length > 4 && "many",
    "data-count": inner.length,
  };
  return h("div.board-row", props, blocks(inner, compact ? { ...scene, compact } : scene));
}
