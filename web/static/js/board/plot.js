// Points and a path on two axes. Names are HTML over the picture, so that long ones can wrap.

import { h } from "../dom.js";
import { say, write } from "./words.js";

// The picture is wider than the values' -100 to 100, so that a point on the edge is whole.
const REACH = 112;
const RINGS = [33, 66, 100];
const QUADRANTS = [0, 1, 2, 3];

export function plot({ text, across, up, points = [], path = [] }, scene) {
  const end = (side, words) => h(`p.plot-end.plot-${side}`, {}, write(words, scene));
  return h(
    "div.plot",
    { role: "img", "aria-label": say(text, scene) },
    end("top", up[1]),
    end("left", across[0]),
    h(
      "div.plot-square",
      {},
      h(
        "svg",
        { viewBox: `${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}` },
        ground(),
        path.length > 1 && trail(path),
        points.map(mark),
      ),
      points.map((point) => point.label != null && name(point, scene)),
    ),
    end("right", across[1]),
    end("bottom", up[0]),
  );
}

function ground() {
  const quadrant = (turns) =>
    h(`rect.plot-quadrant-${turns}`, {
      width: REACH,
      height: REACH,
      transform: `rotate(${90 * turns})`,
    });
  return [
    QUADRANTS.map(quadrant),
    RINGS.map((r) => h("circle.plot-ring", { r })),
    h("path.plot-axes", { d: `M${-REACH} 0H${REACH}M0 ${-REACH}V${REACH}` }),
  ];
}

/** Each corner is rounded from the middle of one leg to the middle of the next. */
function trail(path) {
  const places = path.map(([x, y]) => [x, -y]);
  const bends = places.map(([x, y], index) => {
    const [nextX, nextY] = places[index + 1] ?? [x, y];
    return `Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
  });
  const [cx, cy] = places[0];
  return [
    h("path.plot-path", { d: `M${cx} ${cy}${bends.join("")}`, pathLength: 1 }),
    h("circle.plot-start", { cx, cy, r: 2.6 }),
  ];
}

function mark({ x, y, style = "dot" }, index, points) {
  // Dots in one place make rings around it, so that each can be counted.
  const twins = points.slice(0, index).filter((it) => !it.style && it.x === x && it.y === y);
  const shape = {
    dot: h("circle", { r: 5 + 3 * twins.length, class: twins.length > 0 && "plot-twin" }),
    pin: [h("circle.plot-halo", { r: 17 }), h("circle", { r: 6.5 })],
    landmark: h("path", { d: "M0-4.5 4.5 0 0 4.5-4.5 0z" }),
  }[style];
  return h(`g.plot-${style}`, { transform: `translate(${x} ${-y})` }, shape);
}

/** A pin wears its name. Other names stand on the outer side of their points, clear of a path. */
function name({ x, y, label, style = "dot" }, scene) {
  const above = Math.abs(y) > 85 ? y < 0 : y > 0;
  const vars = { x: (REACH + x) / (2 * REACH), y: (REACH - y) / (2 * REACH) };
  const props = { class: style === "pin" ? "plot-badge" : above && "plot-above", vars };
  return h("span.plot-name", props, write(label, scene));
}
