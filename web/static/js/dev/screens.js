// A phone for each seat, one for a spectator and the big screen, as large as they can be with all
// in view. Of many seats only a few have a phone, and the designer chooses which.

import { disc } from "../board/shapes.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { send } from "./connection.js";

// In CSS pixels, as in dev.css.
const PHONE = { width: 360, height: 660 };
const CAPTION = 34;
const GAP = 12;
const SMALLEST_SCALE = 0.45;

/** The seat on each phone. */
let chosen = [];

export function shownSeats({ names, phones }) {
  const first = Array.from({ length: phones }, (_each, seat) => seat);
  const fits = chosen.length === phones && chosen.every((seat) => seat < names.length);
  if (!fits || phones === names.length) chosen = first;
  return chosen;
}

/** Put a seat on a phone, the last by default. If it has one already, the two change places. */
export function showSeat(seat, phone = chosen.length - 1) {
  chosen = chosen.map((other) => (other === seat ? chosen[phone] : other));
  chosen[phone] = seat;
}

export function screens(state, redraw) {
  if (!state.names.length) return [];
  const seats = shownSeats(state).map((seat, phone) =>
    screen(`/seats/${seat}`, state.names[seat], state.acting.includes(seat) && "screen-acting", [
      disc(seat),
      state.phones < state.names.length
        ? seatChoice(state, seat, phone, redraw)
        : h("code", {}, `seat ${seat}`),
      botSwitch(seat, state.names[seat], state.bots),
    ]),
  );
  const spectator = [h("strong", {}, _("Spectator")), h("code", {}, "seat None")];
  const big = [h("strong", {}, _("Big screen")), h("code", {}, "screen()")];
  return [
    state.has_screen && screen("/screen", _("Big screen"), "screen-big", big),
    seats,
    screen("/public", _("Spectator"), null, spectator),
  ];
}

function screen(src, title, look, caption) {
  return h(
    "section.screen",
    { key: src, class: look, "aria-label": title },
    h("div.screen-caption", {}, caption),
    h("div.screen-glass", {}, h("iframe", { src, title })),
  );
}

function seatChoice({ names }, shown, phone, redraw) {
  const onchange = ({ target }) => {
    showSeat(Number(target.value), phone);
    redraw();
  };
  const option = (_name, seat) =>
    h("option", { value: seat, selected: seat === shown }, `seat ${seat}`);
  const label = _("Seat on phone {number}", { number: phone + 1 });
  return h("select", { key: phone, "aria-label": label, onchange }, names.map(option));
}

function botSwitch(seat, name, bots) {
  const checked = bots.includes(seat);
  const seats = checked ? bots.filter((other) => other !== seat) : [...bots, seat];
  const props = {
    type: "checkbox",
    checked,
    "aria-label": _("Bot for {name}", { name }),
    onchange: () => send("bots", { seats }),
  };
  return h("label", {}, h("input", props), _("Bot"));
}

export function fitScreens(area) {
  // The big screen is as wide as two phones.
  const count = area.children.length + area.querySelectorAll(".screen-big").length;
  const scaleWith = (columns) => {
    const rows = Math.ceil(count / columns);
    const width = (area.offsetWidth - GAP * (columns + 1)) / columns;
    const height = (area.offsetHeight - GAP * (rows + 1)) / rows - CAPTION;
    return Math.min(1.15, width / PHONE.width, height / PHONE.height);
  };
  const scales = Array.from({ length: count }, (_each, index) => scaleWith(index + 1));
  area.style.setProperty("--scale", Math.floor(100 * Math.max(SMALLEST_SCALE, ...scales)) / 100);
}
