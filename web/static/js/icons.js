import { h } from "./dom.js";

const PATHS = {
  close: "m6 6 12 12M18 6 6 18",
  crown: "M5 19 3 7l5.5 4.5L12 5l3.5 6.5L21 7l-2 12z",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  more: "M4 12a1 1 0 1 0 0-.1m7 .1a1 1 0 1 0 0-.1m7 .1a1 1 0 1 0 0-.1",
  pause: "M9 5v14m6-14v14",
  play: "m8 5 11 7-11 7z",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  qr: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2v2h-2zm4 4h2v2h-2zm2-4v.1M14 20v.1",
  screen: "M3 5h18v11H3zm5 15h8m-4-4v4",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
