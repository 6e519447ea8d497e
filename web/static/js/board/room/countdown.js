// The game's own clock, for a phone or a big screen. It counts on the server's time.

import { h } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { serverTime } from "../../page.js";

const URGENT_SECONDS = 5;
/** A screen reader is told once that this much is left, if the whole is at least twice as long. */
const SPOKEN_SECONDS = [10, 30];

let tick = null;

/** The whole seconds until a time. `redraw` is called when that number next changes. */
export function secondsUntil(time, redraw) {
  const left = time - serverTime();
  if (left <= 0) return 0;
  const wait = left % 1 || 1;
  // Two countdowns may share a page. The earlier change redraws both.
  if (!tick || serverTime() + wait < tick.at) {
    clearTimeout(tick?.timer);
    const onTime = () => {
      tick = null;
      redraw();
    };
    tick = { at: serverTime() + wait, timer: setTimeout(onTime, Math.ceil(wait * 1000)) };
  }
  return Math.ceil(left);
}

/** The clock of a group's state, or null. It keeps itself running through `context.redraw`. */
export function countdown({ clock, ends_at: endsAt }, { redraw }) {
  const held = clock?.left != null;
  if (!clock || !(held || endsAt)) return null;
  const left = held ? clock.left : secondsUntil(endsAt, redraw);
  // A page's idea of the time is a little behind, and no countdown begins above its start.
  const seconds = Math.ceil(Math.min(left, clock.seconds));
  const urgent = !held && seconds <= Math.min(URGENT_SECONDS, clock.seconds / 2);
  // The bar glides to where it will be when the number next changes.
  const share = Math.min(1, Math.max(0, held ? clock.left : seconds - 1) / clock.seconds);
  return h(
    "div.clock",
    { key: "clock", class: held ? "clock-held" : urgent && "clock-urgent", vars: { share } },
    h("span.clock-time", { role: "timer", "aria-label": _("Time left") }, figures(seconds)),
    h("span.clock-track", {}, h("span.clock-fill", { key: clock.seconds })),
    h(
      "span.clock-note",
      { role: "status", class: !held && "for-the-ear" },
      held ? _("The clock is held") : reminder(seconds, clock),
    ),
  );
}

function figures(seconds) {
  if (seconds < 100) return String(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function reminder(seconds, clock) {
  const mark = SPOKEN_SECONDS.find((at) => seconds <= at && seconds > at - 3);
  const worthSaying = mark && clock.seconds >= 2 * mark;
  return worthSaying && ngettext("{count} second left", "{count} seconds left", mark);
}
