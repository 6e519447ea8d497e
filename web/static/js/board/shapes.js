// Everything that is drawn as a shape, so that nothing depends on a phone's fonts.

import { h } from "../dom.js";

const SUITS = {
  clubs:
    "M12 1.5a5 5 0 0 1 4.4 7.4 5.1 5.1 0 1 1-3.3 8.2c.2 2.3 1 4 2.7 5.4H8.2c1.7-1.4 2.5-3.1 2.7-5.4a5.1 5.1 0 1 1-3.3-8.2A5 5 0 0 1 12 1.5z",
  diamonds: "M12 1q3.8 6.2 9 11-5.2 4.8-9 11-3.8-6.2-9-11 5.2-4.8 9-11z",
  hearts:
    "M12 22.5C9 17.5 1.5 13.5 1.5 7.7 1.5 1.5 10 .3 12 6.5c2-6.2 10.5-5 10.5 1.2 0 5.8-7.5 9.8-10.5 14.8z",
  spades:
    "M12 1c3 4.8 10 8 10 13.2 0 4.8-6.3 6.2-9 2.6.2 2.5 1 4.3 2.8 5.7H8.2c1.8-1.4 2.6-3.2 2.8-5.7-2.7 3.6-9 2.2-9-2.6C2 9 9 5.8 12 1z",
};

// One for each seat colour, so that colour is never the only difference between two players.
const EMBLEMS = [
  "M12 6.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zm0 2.7a2.8 2.8 0 1 1 0 5.6 2.8 2.8 0 0 1 0-5.6z",
  "m12 5.3 1.9 4.2 4.5.5-3.4 3 1 4.5-4-2.3-4 2.3 1-4.5-3.4-3 4.5-.5z",
  "m12 6 5.5 9.7h-11z",
  "M7.7 7.7h8.6v8.6H7.7z",
  "M10.2 6.5h3.6v3.7h3.7v3.6h-3.7v3.7h-3.6v-3.7H6.5v-3.6h3.7z",
  "m12 5.5 5.5 6.5-5.5 6.5L6.5 12z",
  "M7 7.5h10v3.2H7zm0 5.8h10v3.2H7z",
  "M7.5 6.8h9L13 12l3.5 5.2h-9L11 12z",
  "M12 17.5C5 12.6 6 7.5 9.3 7.5c1.4 0 2.3.9 2.7 1.9.4-1 1.3-1.9 2.7-1.9 3.3 0 4.3 5.1-2.7 10z",
  "M13.5 6.2a6 6 0 1 0 4.2 7.8 4.9 4.9 0 0 1-4.2-7.8z",
  "M13.8 5.5 7.5 13h3.7l-1 5.5 6.3-7.5h-3.7z",
  "M12 6.2a2.5 2.5 0 1 0 .01 0zM8.7 11.7a2.5 2.5 0 1 0 .01 0zm6.6 0a2.5 2.5 0 1 0 .01 0z",
  "m6.3 12.4 2-2 2.3 2.3 5.2-5.2 2 2-7.2 7.2z",
  "M6.5 10.3H12V6.8l6 5.2-6 5.2v-3.5H6.5z",
  "M7.2 7.5h9.6v3.2h-3.2v7h-3.2v-7H7.2z",
  "M7.2 7.5h3v5a1.8 1.8 0 0 0 3.6 0v-5h3v5a4.8 4.8 0 0 1-9.6 0z",
];
// From this seat on, a disc is dark with a white emblem.
const FIRST_DEEP = 8;

const ICONS = {
  back: "m15 5-7 7 7 7",
  close: "m6 6 12 12M18 6 6 18",
  crown: "M4 8l4.5 4L12 5l3.5 7L20 8l-1.5 10h-13z",
  down: "m6 9 6 6 6-6",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zm10-2a2 2 0 1 0 .01 0z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  forward: "m9 5 7 7-7 7",
  hidden: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM4 21 20 3",
  list: "M5 6h.01M10 6h9M5 12h.01M10 12h9M5 18h.01M10 18h9",
  magnify: "M10.5 4a6.5 6.5 0 1 0 .01 0zM15.5 15.5 20 20",
  minus: "M6 12h12",
  more: "M5 11.8a.2.2 0 1 0 .01 0zm7 0a.2.2 0 1 0 .01 0zm7 0a.2.2 0 1 0 .01 0z",
  plus: "M6 12h12M12 6v12",
  tick: "m5 12.5 4.5 4.5L19 7.5",
};

// Places on a three-by-three grid, counted in reading order.
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

const svg = (props, ...children) =>
  h("svg", { viewBox: "0 0 24 24", "aria-hidden": true, ...props }, children);

export const suit = (name) => svg({ class: "suit" }, h("path", { d: SUITS[name] }));

export const icon = (name) => svg({ class: "board-icon" }, h("path", { d: ICONS[name] }));

export function disc(seat) {
  const index = seat % EMBLEMS.length;
  return svg(
    {
      class: index < FIRST_DEEP ? "disc" : "disc disc-deep",
      vars: { seat: `var(--seat-${index})` },
    },
    h("circle", { cx: 12, cy: 12, r: 12 }),
    h("circle.disc-rim", { cx: 12, cy: 12, r: 9.2 }),
    h("path", { d: EMBLEMS[index] }),
  );
}

/** A die's face: pips up to six, a numeral beyond, and a question mark under its cup. */
export function pips(face) {
  const along = (third) => 6.4 + 5.6 * third;
  const dots = [...(PIPS[face] ?? "")].map((place) =>
    h("circle", {
      cx: along(place % 3),
      cy: along(Math.floor(place / 3)),
      r: face === 1 ? 3.4 : 2.3,
    }),
  );
  return svg({}, dots.length ? dots : h("text", { x: 12, y: 17 }, face ?? "?"));
}
