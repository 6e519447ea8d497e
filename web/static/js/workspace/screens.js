// A phone for each seat, one for a spectator and the big screen, as large as they can be with all
// in view. Of many seats only a few have a phone, and the designer chooses which. A narrow window
// shows one at a time.

import { disc } from "../board/shapes.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page, url } from "../page.js";
import { send } from "./connection.js";

// In CSS pixels, as in workspace.css.
const PHONE = { width: 360, height: 660 };
const WALL_WIDTH = 1280;
const CAPTION = 34;
const GAP = 12;
const SMALLEST_SCALE = 0.45;

/** The place of the one screen that a narrow window shows. */
let front = 0;
/** Null until the designer says, when it is shown if the game draws one of its own. */
let wantsBig = null;

const showsBig = ({ has_screen }) => wantsBig ?? has_screen;

/** Each screen's path, name and look, and its seat if it has one. */
function listed(match) {
  const { names, phones, acting } = match;
  if (!names.length) return [];
  const phone = (seat) => ({
    path: `/seats/${seat}`,
    name: names[seat],
    look: acting.includes(seat) && "screen-acting",
    seat,
  });
  return [
    ...phones.map(phone),
    { path: "/public", name: _("Spectator"), code: "seat None" },
    showsBig(match) && {
      path: "/screen",
      name: _("Big screen"),
      look: "screen-big",
      code: "screen()",
    },
  ].filter(Boolean);
}

const frontOf = (all) => (front < all.length ? front : 0);

export function screens(match) {
  const all = listed(match);
  return all.map(({ path, name, look, seat, code }, place) => {
    const caption =
      seat === undefined
        ? [h("strong", {}, name), !page.trial && h("code", {}, code)]
        : [disc(seat), seatLabel(match, seat, place), botSwitch(seat, name, match.bots)];
    const frame = h("iframe", { src: url(page.path + path), title: name, "data-shows": path });
    const looks = [look, place === frontOf(all) && "screen-front"].filter(Boolean).join(" ");
    return h(
      "section.screen",
      { key: path, class: looks, "aria-label": name },
      h("div.screen-caption", {}, caption),
      h("div.screen-glass", {}, frame),
    );
  });
}

export function bigScreenSwitch(match, redraw) {
  const onchange = ({ target }) => {
    wantsBig = target.checked;
    redraw();
  };
  const box = h("input", { type: "checkbox", checked: showsBig(match), onchange });
  return h("label.big-switch", { key: "big" }, box, _("Big screen"));
}

/** For a narrow window: a button for each screen. */
export function switcher(match, redraw) {
  const all = listed(match);
  return all.map(({ name, look, seat }, place) => {
    const onclick = () => {
      front = place;
      redraw();
    };
    const acts = look === "screen-acting";
    const props = {
      key: place,
      "aria-pressed": place === frontOf(all),
      "aria-label": acts ? _("{name}, to act", { name }) : name,
      onclick,
    };
    // A seat's name ends with its letter.
    const label = seat === undefined ? name : [disc(seat), name.split(" ").at(-1)];
    return h("button", props, label, acts && h("span.acts"));
  });
}

function seatLabel({ names, phones }, shown, phone) {
  const words = (seat) => (page.trial ? names[seat] : `seat ${seat}`);
  if (phones.length === names.length) return h(page.trial ? "strong" : "code", {}, words(shown));
  const onchange = ({ target }) => send("show", { seat: Number(target.value), phone });
  const option = (_name, seat) =>
    h("option", { value: seat, selected: seat === shown }, words(seat));
  const label = _("Seat on phone {number}", { number: phone + 1 });
  // A browser keeps what was picked in it, so another seat gets another list.
  return h("select", { key: shown, "aria-label": label, onchange }, names.map(option));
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
  area.style.setProperty("--wall-scale", area.offsetWidth / WALL_WIDTH);
}
