// A secret on a phone that a neighbour can see. It shows while its cover is held, or for a while
// after a tap. Until then none of it is in the page, so every cover has the same size.

import { h } from "../../dom.js";
import { _ } from "../../i18n.js";
import { icon } from "../shapes.js";
import { say, write } from "../words.js";

/** A press that lasts this long is a hold, and ends when the finger lifts. */
const HOLD_MS = 350;
/** How long it stays open: for a look, or for hearing it out or acting in it. */
const OPEN_MS = { look: 6000, use: 30_000 };

/** `{ key, redraw, above, room }` of the cover that is lifted. */
let open = null;
let pressedAt = null;
let timer = null;

/** The same text for a cover from one view to the next, wherever it stands. */
export function coverKey(block, scene) {
  const label = say(block.label, scene);
  const namesakes = (scene.blocks ?? []).filter(
    (each) => each.kind === "covered" && say(each.label, scene) === label,
  );
  return `covered ${namesakes.indexOf(block)} ${label}`;
}

/** `contents()` draws what is under the cover. */
export function covered(block, scene, contents) {
  const key = coverKey(block, scene);
  const isOpen = open?.key === key;
  const toggle = (cover) => (isOpen ? close() : lift(key, cover, scene));
  const release = () => {
    if (pressedAt === null) return;
    if (performance.now() - pressedAt >= HOLD_MS) close();
    else closeAfter(hasControls() ? "use" : "look");
    pressedAt = null;
  };
  const behaviour = {
    onpointerdown({ button, currentTarget, pointerId }) {
      if (button !== 0) return;
      pressedAt = isOpen ? null : performance.now();
      currentTarget.setPointerCapture(pointerId);
      toggle(currentTarget);
    },
    onpointerup: release,
    onpointercancel: close,
    // A key or a screen reader clicks with no pointer.
    onclick({ detail, currentTarget }) {
      if (detail !== 0) return;
      toggle(currentTarget);
      closeAfter("use");
    },
    onkeydown(event) {
      if (event.key === "Escape") close();
    },
    oncontextmenu: (event) => event.preventDefault(),
  };
  const stayOpen = () => closeAfter("use");
  return h(
    "div.covered",
    {},
    h(
      "button.tappable.cover-flap",
      { type: "button", "aria-expanded": isOpen, "data-meaning": key, ...behaviour },
      icon("eye"),
      h(
        "span",
        {},
        h("strong", {}, write(block.label, scene)),
        " ",
        h("span.cover-hint", {}, _("Hold or tap to look")),
      ),
    ),
    h(
      "div",
      { "aria-live": "polite", onpointerdown: stayOpen, onkeyup: stayOpen },
      isOpen &&
        h(
          "div.secret",
          {
            class: open.above && "secret-above",
            vars: { room: `${open.room}px` },
            // So that a tap which was meant for it does not land on a move beneath.
            "data-meaning": `under ${key}`,
            onclick: () => hasControls() || close(),
          },
          contents(),
        ),
    ),
  );
}

const hasControls = () => document.querySelector(".secret :is(button, .typed-field)") !== null;

/** Call with each new view. A cover that goes and comes back is down again. */
export function followCover(scene) {
  const isOpen = (each) => each.kind === "covered" && coverKey(each, scene) === open.key;
  if (open && !scene.blocks.some(isOpen)) open = null;
}

/** The secret lies over the board, on the side with more room, so that nothing moves. */
function lift(key, cover, { redraw }) {
  const { top, bottom } = cover.getBoundingClientRect();
  const below = innerHeight - bottom;
  clearTimeout(timer);
  open = { key, redraw, above: top > below, room: Math.max(top, below) };
  redraw();
}

function closeAfter(purpose) {
  clearTimeout(timer);
  timer = setTimeout(close, OPEN_MS[purpose]);
}

function close() {
  const redraw = open?.redraw;
  const focused = document.activeElement?.closest(".secret");
  focused?.closest(".covered").querySelector(".cover-flap").focus();
  clearTimeout(timer);
  open = pressedAt = null;
  redraw?.();
}

document.addEventListener("visibilitychange", close);
