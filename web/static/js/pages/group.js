// One page for a group's whole life, whether one sits in it or only watches.

import { confirmed, menu } from "../dialogs.js";
import { h, render } from "../dom.js";
import { askFeedback, quickRating } from "../feedback.js";
import { lobby } from "../group/lobby.js";
import { match, narrate } from "../group/match.js";
import { _ } from "../i18n.js";
import { showRefusal, speak, toast } from "../notices.js";
import { page, url } from "../page.js";
import { sentAwayText } from "../phrases.js";
import { endDraft } from "../session_zero/drafts.js";
import { pactButton, pactFirst, pactPanel } from "../session_zero/pact.js";
import { noteSessionZero } from "../session_zero/questionnaire.js";
import { startDespite } from "../session_zero/starting.js";
import { showSeatCode } from "../sharing.js";
import { showTablesInSidebar } from "../sidebar.js";
import { send, watch } from "../socket.js";

const query = new URLSearchParams(location.search);
const stage = document.getElementById("stage");

// A table's code can be replaced, and then only those who sit at it are told the new one.
let table = page.table;
const joinPage = () => url(table ? `/t/${table}` : "/join");
const back = () =>
  page.event ? url(`/events/${page.event}`) : page.hosted ? url("/") : joinPage();

let state = null;
let goingOn = false;
let lockedOut = false;

const command = (type, fields) => send(type, { group: page.group, ...fields });

const context = {
  catalogue: page.catalogue,
  inPerson: page.inPerson,
  redraw: draw,
  busy: false,
  nameOf(seat) {
    const { name, named } = state.seats[seat];
    return named ? name : _("Seat {number}", { number: seat + 1 });
  },
  async play(move) {
    context.busy = true;
    draw();
    await command("move", { turn: state.turn, move }).catch(showRefusal);
    context.busy = false;
    draw();
  },
  async start() {
    if (await startDespite(state.questionnaire?.missing)) command("start").catch(showRefusal);
  },
  goOn: () => command("go_on").catch(showRefusal),
  leaveMatch,
  leave: () =>
    command("leave").then(() => {
      endDraft();
      location.replace(back());
    }, showRefusal),
  standIn: (seat) => command("stand_in", { seat }).catch(showRefusal),
  takeBack: () => command("take_back").catch(showRefusal),
  afterwards() {
    const link = (href, label) => h("a", { href }, label);
    const played = state.you !== null;
    return [
      played && quickRating(page.group, draw),
      played && h("button.button.primary.large", { key: "again", onclick: again }, _("Play again")),
      h(
        "p.result-links",
        {},
        played && h("button.link", { onclick: () => askFeedback(page.group, draw) }, _("Feedback")),
        page.replay && (played || page.event) && link(url(`/g/${page.group}/replay`), _("Replay")),
        link(back(), _("Back")),
      ),
    ];
  },
};

function again() {
  goingOn = true;
  command("again").then(follow, showRefusal);
}

async function leaveMatch() {
  const consequence = page.standIn
    ? _("A bot takes your seat, and you cannot take it back.")
    : _("The others go on without you, and you cannot come back.");
  if (await confirmed(_("Leave this match?"), consequence, _("Leave"))) context.leave();
}

function seatMenu() {
  menu(
    _("Your seat"),
    page.guest && [_("Move to another device"), () => showSeatCode(page.group)],
    [_("Leave"), state.phase === "playing" ? leaveMatch : context.leave, "danger"],
  );
}

/** Go where the state says that this viewer now belongs, if that is elsewhere. */
function follow() {
  const cameToWatch = query.has("watch") && state.phase !== "closed";
  const reason = cameToWatch ? null : state.reason;
  if (state.next && (goingOn || reason === "moved")) {
    location.replace(url(`/g/${state.next}${reason ? "?why=moved" : ""}`));
  } else if (reason && page.event) {
    location.replace(back());
  } else if (reason && table && reason !== "deleted") {
    location.replace(`${joinPage()}?why=${reason}`);
  } else if (reason) {
    table = null;
    showLockedOut({ message: sentAwayText(reason) });
  } else if (state.version && state.version !== page.version) {
    // The event was updated while this group waited, so the rules on this page are old.
    location.reload();
  }
}

function draw() {
  if (lockedOut || state.phase === "closed") return;
  const watching = state.you === null;
  document.body.classList.toggle("big-screen", watching && !page.event);
  const screen = state.phase === "waiting" ? lobby : state.reading ? pactFirst : match;
  // Where the game itself is on the table, the pact is what the phone is for.
  const withPact = screen === match && page.inPerson && state.pact?.tally;
  render(stage, screen(state, context), withPact && pactPanel(state.pact));
  render(
    document.getElementById("exit"),
    pactButton(state),
    watching && h("a.bar-button", { href: back() }, _("Back")),
    !watching && !state.result && h("button.bar-button", { onclick: seatMenu }, _("My seat")),
  );
}

function showState(next, changes) {
  const hadSeat = Number.isInteger(state?.you);
  if (hadSeat && next.you === null && !changes.some(({ kind }) => kind === "left")) {
    if (!next.reason) toast(_("Your seat is now on another device."));
  }
  noteSessionZero(state, next);
  if (state && state.reading !== next.reading) scrollTo(0, 0);
  state = next;
  table = state.table ?? table;
  follow();
  draw();
  if (state.reading) speak(_("Before you play"));
  else if (state.version) speak(narrate(state, context));
}

function showLockedOut({ message }) {
  lockedOut = true;
  render(document.getElementById("exit"));
  const link = h("a.button.gold", { href: back() }, _("Back"));
  render(stage, h("div.lobby.stack", {}, h("h2", {}, message), link));
}

watch(`group:${page.group}`, showState, showLockedOut);
if (page.event) watch(`event:${page.event}`, showTablesInSidebar);

setInterval(() => state?.turn_ends_at && draw(), 500);

document.getElementById("show-rules")?.addEventListener("click", () => {
  document.getElementById("rules").showModal();
});

const why = sentAwayText(query.get("why"));
if (why) toast(why);
