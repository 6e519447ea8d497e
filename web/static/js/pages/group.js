// One page for a group's whole life, whether one sits in it or only watches.

import { write } from "../board/words.js";
import { closeDialogs, confirmed, menu } from "../dialogs.js";
import { h, render } from "../dom.js";
import { askFeedback, quickRating } from "../feedback.js";
import { optionList } from "../game_options.js";
import { lobby } from "../group/lobby.js";
import { isNewScene, match, narrate } from "../group/match.js";
import { followScreen, moderation } from "../group/moderation.js";
import { _, isolate, ngettext } from "../i18n.js";
import { showAlert, showRefusal, speak, toast } from "../notices.js";
import { page, takeReason, url } from "../page.js";
import { CROWD, seatName, sentAwayText, together } from "../phrases.js";
import { roomCode, showWayToMatch } from "../room/directions.js";
import { followRounds, standingsPage } from "../rounds/following.js";
import { endDraft } from "../session_zero/drafts.js";
import { pactButton, pactFirst, pactPanel } from "../session_zero/pact.js";
import { noteSessionZero } from "../session_zero/questionnaire.js";
import { startDespite } from "../session_zero/starting.js";
import { showSeatCode } from "../sharing.js";
import { showTablesInSidebar } from "../sidebar.js";
import { send, watch } from "../socket.js";
import { beforeChange } from "../taps.js";

/** How long an accepted move in a room game waits for its snapshot. A failover can undo it. */
const SNAPSHOT_MS = 3000;

const query = new URLSearchParams(location.search);
const why = takeReason();
const was = takeReason("was");
const stage = document.getElementById("stage");

// A table's code can be replaced, and then only those who sit at it are told the new one.
let table = page.table;
const joinPage = () =>
  standingsPage ?? url(roomCode || table ? `/t/${roomCode ?? table}` : "/join");
const ownPage = url(page.player ? "/matches" : "/");
const eventPage = (code) => url(`/events/${code}`);
const back = () => {
  const steered = page.event ?? page.organizes;
  return steered ? eventPage(steered) : page.hosted ? ownPage : joinPage();
};

let state = null;
let goingOn = false;
let wentOn = false;
let lockedOut = false;
/** The last move that was sent and not refused, with its turn. */
let lastMove = null;

const command = (type, fields) => send(type, { group: page.group, ...fields });

const context = {
  catalogue: page.catalogue,
  pictures: url(page.pictures),
  inPerson: page.inPerson,
  redraw: draw,
  nameOf: (seat) => seatName(state.seats[seat], seat),
  play,
  toast,
  moderation,
  async start() {
    if (await startDespite(state.questionnaire?.missing)) await command("start").catch(showRefusal);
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
      played && goOnButton(),
      played && h("p.next-group", { key: "next", role: "status" }, nextGroupText()),
      h(
        "p.result-links",
        {},
        played && h("button.link", { onclick: () => askFeedback(page.group, draw) }, _("Feedback")),
        page.replay && (played || page.event) && link(url(`/g/${page.group}/replay`), _("Replay")),
        page.organizes && played
          ? link(back(), _("Go to the event page"))
          : !(played && standingsPage) && link(back(), _("Back")),
      ),
    ];
  },
};

/** Resolves with the refusal of a typed move, which belongs beside its field. */
async function play(move) {
  const { turn } = state;
  const release = () => {
    if (lastMove?.turn !== turn) return;
    lastMove = null;
    draw();
  };
  lastMove = { turn, move };
  draw();
  try {
    await command("move", { turn, move });
    // Elsewhere the snapshot is as quick as the reply, and an anonymous move ends no turn.
    if (state.clock || state.seats.length > CROWD) setTimeout(release, SNAPSHOT_MS);
    else release();
  } catch (refusal) {
    release();
    if (refusal.input && state.turn === turn) return refusal;
    showRefusal(refusal);
  }
}

function goOnButton() {
  if (standingsPage) return h("a.button.primary.large", { href: standingsPage }, _("Standings"));
  return h("button.button.primary.large", { key: "again", onclick: again }, _("Play again"));
}

function nextGroupText() {
  if (state.again?.went_on) return _("The others have gone on without you.");
  const waiting = state.again?.waiting ?? [];
  const names = together(waiting.map(context.nameOf));
  return (
    waiting.length > 0 &&
    ngettext(
      "{names} is waiting to play again.",
      "{names} are waiting to play again.",
      waiting.length,
      {
        names,
      },
    )
  );
}

function again() {
  goingOn = true;
  return command("again").then(follow, showRefusal);
}

async function leaveMatch() {
  const consequence = page.standIn
    ? _("A bot takes your seat, and you cannot take it back.")
    : _("The others go on without you, and you cannot come back.");
  const text = standingsPage ? _("You lose it, and drop out until you join again.") : consequence;
  if (await confirmed(_("Leave this match?"), text, _("Leave"))) await context.leave();
}

function seatMenu() {
  return menu(
    _("Your seat"),
    standingsPage && [_("Standings"), () => location.assign(`${standingsPage}?from=${page.group}`)],
    [_("Big screen"), () => window.open(url(`/g/${page.group}/screen`))],
    page.organizes && [_("Go to the event page"), () => location.assign(eventPage(page.organizes))],
    page.guest && [_("Move to another device"), () => showSeatCode(`/groups/${page.group}`)],
    [_("Leave"), state.phase === "playing" ? leaveMatch : context.leave, "danger"],
  );
}

/** `was` lets that page tell whether the table has gone on to another game. */
function groupPage(id, why) {
  const given = {
    why,
    room: roomCode,
    was: page.game,
    watch: id === page.group && query.has("watch"),
  };
  const fields = Object.entries(given).filter(([, value]) => value);
  return url(`/g/${id}?${new URLSearchParams(fields)}`);
}

const isOtherVersion = () => state.version && state.version !== page.version;

/** Go where the state says that this viewer now belongs, if that is elsewhere. */
function follow() {
  const cameToWatch = query.has("watch") && state.phase !== "closed";
  const reason = cameToWatch ? null : state.reason;
  if (state.next && (goingOn || reason === "moved")) {
    location.replace(groupPage(state.next, reason ? "moved" : wentOn && "went_on"));
  } else if (reason && (page.event || standingsPage)) {
    location.replace(back());
  } else if (reason && (roomCode || (table && reason !== "deleted"))) {
    location.replace(`${joinPage()}?why=${reason}`);
  } else if (reason) {
    table = null;
    showLockedOut(sentAwayText(reason));
  } else if (state.lobby ? state.lobby.game !== page.game : isOtherVersion()) {
    // The table was changed or updated while this group waited, so the rules on this page are old.
    location.replace(groupPage(page.group));
  }
}

function draw() {
  if (lockedOut || state.phase === "closed") return;
  // In a crowd the snapshot comes later than the reply, so a move waits for its turn to end.
  context.busy = lastMove !== null && lastMove.turn === state.turn;
  context.sent = context.busy ? lastMove.move : null;
  const watching = state.you === null;
  document.body.classList.toggle("big-screen", watching && !page.event);
  const screen = state.phase === "waiting" ? lobby : state.reading ? pactFirst : match;
  // Where the game itself is on the table, the pact is what the phone is for.
  const withPact = screen === match && page.inPerson && state.pact?.tally;
  render(stage, screen(state, context), withPact && pactPanel(state.pact));
  const besideRules = document.getElementById("rules-options");
  if (besideRules)
    render(besideRules, optionList(state.lobby?.offered ?? page.offered, state.options));
  render(
    document.getElementById("exit"),
    pactButton(state),
    watching && h("a.bar-button", { href: back() }, _("Back")),
    !watching && !state.result && h("button.bar-button", { onclick: seatMenu }, _("My seat")),
  );
}

const hasSeat = () => Number.isInteger(state?.you);

const whereSeatWent = () =>
  page.guest ? _("Your seat is now on another device.") : _("You are signed out.");

function showState(next, changes) {
  const left = next.reason || changes.some(({ kind }) => kind === "left");
  if (hasSeat() && next.you === null && !left) {
    closeDialogs();
    toast(whereSeatWent(), { stay: true });
  }
  if (!state && why === "ushered" && next.phase === "playing") showWayToMatch();
  if (next.lobby?.game === page.game && changes.some(({ kind }) => kind === "game_changed")) {
    toast(_("The organizer has changed the seats or options of this table."));
  }
  noteSessionZero(state, next);
  // The way to end an alert is on the board, at the top.
  const alerted = next.alert && !state?.alert;
  if (state && (state.reading !== next.reading || alerted || isNewScene(state, next))) {
    beforeChange();
    scrollTo(0, 0);
  }
  state = next;
  if (!state.next) wentOn = Boolean(state.again?.went_on);
  table = state.table ?? table;
  follow();
  if (standingsPage && state.result) followRounds();
  followScreen(state, draw);
  draw();
  showAlert(state.alert != null && write(state.alert, context));
  if (state.reading) speak(_("Before you play"));
  else if (state.version) speak(narrate(state, context));
}

function showLockedOut(message) {
  lockedOut = true;
  closeDialogs();
  showAlert(null);
  render(document.getElementById("exit"));
  const link = h("a.button.gold", { href: back() }, _("Back"));
  render(stage, h("div.lobby.stack", {}, h("h2", {}, message), link));
}

watch(`group:${page.group}`, showState, (refusal) =>
  showLockedOut(hasSeat() ? whereSeatWent() : refusal.message),
);
if (page.event) watch(`event:${page.event}`, showTablesInSidebar);

document.getElementById("show-rules")?.addEventListener("click", () => {
  beforeChange();
  document.getElementById("rules").showModal();
});

if (was && was !== page.game) {
  const values = { game: isolate(page.title), number: page.number };
  const moved =
    why === "moved" && _("You have been moved to table {number}, to play {game}.", values);
  toast(moved || _("This table now plays {game}.", values), { stay: true });
} else if (sentAwayText(why)) {
  toast(sentAwayText(why));
}
