// A running match: the game's view, with the clock, the players and the latest news around it.

import { lineKey } from "../board/announcements.js";
import { board } from "../board/board.js";
import { countdown, secondsUntil } from "../board/room/countdown.js";
import { disc } from "../board/shapes.js";
import { write } from "../board/words.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";
import { fitted } from "./fit.js";
import { heading, joinCorner } from "./invitation.js";
import { view } from "./view.js";

const MOST_PLAYERS_SHOWN = 8;
const REVEAL_MS = 6000;

const revealed = { id: null, timer: null };

export function match(state, context) {
  const clock = countdown(state, context);
  const newest = state.log.at(-1);
  // A game that draws for the room shows its people itself.
  const withPlayers = !state.own_screen && state.seats.length <= MOST_PLAYERS_SHOWN;
  return h(
    "div.screen-match",
    {
      class: (state.own_screen || state.table || clock) && "with-margins",
      "data-minutes": state.clock?.seconds >= 100,
    },
    h(
      "div.screen-top",
      {},
      heading(),
      withPlayers && players(state, context),
      turnTimer(state, context),
    ),
    view(state, context),
    h(
      "footer.screen-news",
      { role: "status" },
      state.faulted
        ? h(
            "p.screen-fault",
            {},
            _("The game has a fault. Nothing is lost, and the organizer has been told."),
          )
        : newest && h("p", { key: lineKey(newest) }, write(newest.text, context)),
    ),
    joinCorner(state.table),
    clock,
    reveal(state, context),
  );
}

function players({ seats, acting, out }, context) {
  const player = (_seat, seat) =>
    h(
      "li",
      {
        class: out?.includes(seat) && "out",
        "aria-current": !page.inPerson && acting.includes(seat),
      },
      disc(seat),
      h("bdi", {}, context.nameOf(seat)),
    );
  return h("ul.screen-players", { "aria-label": _("Players") }, seats.map(player));
}

function turnTimer({ turn_ends_at: endsAt }, { redraw }) {
  const seconds = endsAt && secondsUntil(endsAt, redraw);
  return endsAt && h("p.screen-timer", { role: "timer" }, _("{seconds} s", { seconds }));
}

/** A new announcement that has blocks, such as everyone's dice, covers the view for a moment. */
function reveal(state, context) {
  const entry = state.log.filter(({ blocks }) => blocks?.length).at(-1);
  if (!entry) return null;
  const id = lineKey(entry);
  if (id !== revealed.id && entry.step === state.log.at(-1).step) {
    clearTimeout(revealed.timer);
    const lift = () => {
      revealed.timer = null;
      context.redraw();
    };
    Object.assign(revealed, { id, timer: setTimeout(lift, REVEAL_MS) });
  }
  if (id !== revealed.id || !revealed.timer) return null;
  return h(
    "div.reveal",
    { key: id },
    fitted(
      "revealed",
      h("p.reveal-text", {}, write(entry.text, context)),
      board({ ...state, view: entry.blocks }, context),
    ),
  );
}
