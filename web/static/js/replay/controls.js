// The buttons and the slider under a replay's board.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";

const PATHS = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  previous: "m15 5-7 7 7 7",
  play: "m8 5 11 7-11 7z",
  pause: "M9 5v14m6-14v14",
  next: "m9 5 7 7-7 7",
  last: "M18 5v14M6 6l8 6-8 6z",
};

export function placeText(at) {
  if (at === 0) return _("Start");
  return _("Move {number} of {count}", { number: at, count: page.last });
}

export function controls({ at, time, playing, seat }, actions) {
  const step = (shape, label, to, idle) =>
    button(shape, label, { "aria-disabled": idle, onclick: () => actions.go(to) });
  return [
    h(
      "p.replay-place",
      {},
      h("b", {}, placeText(at)),
      h("span", {}, time !== undefined && stopwatch(time)),
    ),
    page.everySeat && viewChoice(seat, actions),
    h("input", {
      type: "range",
      max: page.last,
      "aria-label": _("Move"),
      "aria-valuetext": placeText(at),
      oninput: ({ target }) => actions.go(target.valueAsNumber),
    }),
    h(
      "div.replay-buttons",
      {},
      step("first", _("First"), 0, at === 0),
      step("previous", _("Previous"), at - 1, at === 0),
      button(playing ? "pause" : "play", playing ? _("Pause") : _("Play"), {
        class: "gold",
        onclick: actions.toggle,
      }),
      step("next", _("Next"), at + 1, at === page.last),
      step("last", _("Last"), page.last, at === page.last),
    ),
  ];
}

// At either end a button is idle but not disabled, which would drop the keyboard's focus.
function button(shape, label, props) {
  return h(
    "button.button",
    { class: "plain", "aria-label": label, title: label, ...props },
    h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[shape] })),
  );
}

function viewChoice(chosen, { look, nameOf }) {
  const option = (seat, text) =>
    h("option", { value: seat ?? "", selected: seat === chosen }, text);
  return h(
    "select",
    {
      "aria-label": _("View"),
      onchange: ({ target }) => look(target.value ? Number(target.value) : null),
    },
    option(null, _("Public view")),
    page.seats.map((_each, seat) => option(seat, _("{name}’s view", { name: nameOf(seat) }))),
  );
}

function stopwatch(time) {
  const seconds = Math.max(0, Math.round(time));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
