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
import { corner, heading, joinCorner } from "./invitation.js";
import { stage } from "./stage.js";
import { view } from "./view.js";

const MOST_PLAYERS_SHOWN = 8;
/** A phase this short in which nobody acts is a pause, and its clock should hurry nobody. */
const INTERLUDE_SECONDS = 15;
const REVEAL_MS = 6000;

const revealed = { id: null, timer: null };

export function match(state, context) {
  const clock = countdown(state, context);
  const { seconds, left } = state.clock ?? {};
  const interlude = seconds <= INTERLUDE_SECONDS && left == null && state.acting.length === 0;
  return h(
    "div.screen-match",
    {
      class: (state.table || clock) && "with-margins",
      "data-minutes": seconds >= 100,
      "data-interlude": interlude,
    },
    state.own_screen ? ownView(state, context) : publicView(state, context),
    clock,
    reveal(state, context),
  );
}

/** A game that draws for the room shows its people and its news itself. */
const ownView = (state, context) => [
  corner(state.table),
  stage(state, context),
  state.faulted && footer(fault(state)),
  turnTimer(state, context),
];

function publicView(state, context) {
  const newest = state.log.at(-1);
  const news = newest && h("p", { key: lineKey(newest) }, write(newest.text, context));
  const few = state.seats.length <= MOST_PLAYERS_SHOWN;
  return [
    h("div.screen-top", {}, heading(), few && players(state, context), turnTimer(state, context)),
    view(state, context),
    footer(fault(state) || news),
    joinCorner(state.table),
  ];
}

const footer = (line) => h("footer.screen-news", { role: "status" }, line);

function fault({ faulted }) {
  const text = _("The game has a fault. Nothing is lost, and the organizer has been told.");
  return faulted && h("p.screen-fault", {}, text);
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
