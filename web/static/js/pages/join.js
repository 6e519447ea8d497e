import { randomId, request } from "../api.js";
import { confirmed } from "../dialogs.js";
import { h, render } from "../dom.js";
import { _, isolate } from "../i18n.js";
import { page, takeReason, url } from "../page.js";
import { closedText, seatDots, seatsTaken, sentAwayText } from "../phrases.js";
import { chosenOffer, forgetGoneOffer, offerList } from "../room/offers.js";
import { send, watch } from "../socket.js";
import { freeSeats, onGameWords } from "../table_games.js";
import { goTo } from "../taps.js";

// Sent with every try, so that a double tap or a lost reply still makes one guest.
const guestId = randomId();

let table = page.table;
const why = takeReason();
// A half-typed name crosses a change of language or game in the fragment, which no server is sent.
const carriedName = new URLSearchParams(location.hash.slice(1)).get("name");
history.replaceState(null, "", location.pathname + location.search);
let asNewGuest = !page.player || carriedName !== null;
let error = null;
let watching = false;

async function sit(event) {
  event.preventDefault();
  const name = new FormData(event.target).get("name");
  // Only on purpose: a page that knew nobody may have been seated from another tab since.
  const body = asNewGuest ? { name, id: guestId, someone_else: page.signedIn } : {};
  const offer = chosenOffer();
  try {
    const { group } = await request("POST", `/tables/${table.code}/seat`, { ...body, offer });
    if (page.rounds) return await goTo(url(`/t/${table.code}/rounds`));
    await goTo(url(`/g/${group}${table.offers ? `?room=${table.code}&why=ushered` : ""}`));
  } catch (refusal) {
    forgetGoneOffer(table.offers ?? []);
    error = refusal.message;
    draw();
  }
}

async function switchToNewGuest() {
  if (page.organizes && page.seats.length === 0) {
    const question = _("Hand this device to a guest?");
    const consequence = _("Once they sit down you are signed out here, and the event page closes.");
    if (!(await confirmed(question, consequence, _("Hand it over")))) return;
  }
  if (page.seats.length > 0) {
    const name = isolate(page.player.name);
    const question = _("Give up the seat of {name}?", { name });
    const consequence = _("This device can hold one player. The seat cannot be taken back.");
    if (!(await confirmed(question, consequence, _("Give it up")))) return;
    // A refusal means that the seat has gone already.
    await Promise.allSettled(page.seats.splice(0).map((group) => send("leave", { group })));
  }
  asNewGuest = true;
  draw();
  document.querySelector("[name=name]")?.focus();
}

function seatForm() {
  const described = error && { "aria-invalid": true, "aria-describedby": "error" };
  const nameField = h(
    "label.field",
    {},
    _("Your name"),
    h("input", {
      name: "name",
      value: carriedName,
      dir: "auto",
      autocomplete: "nickname",
      enterkeyhint: "go",
      ...described,
    }),
  );
  const known = !asNewGuest && { name: isolate(page.player.name) };
  const returning = known && page.seated && !chosenOffer();
  const anywhere = known && page.seated ? _("Keep my seat") : _("Wherever a seat is needed");
  return h(
    "form.stack",
    // Hidden and not removed, so that a name typed before a pause is still there after it.
    { key: "sit", onsubmit: sit, hidden: Boolean(whyNoSeat()) || mustSignIn() },
    !known &&
      (table.names === "typed" ? nameField : h("p.quiet", {}, _("You will be given a name."))),
    hasChoice() && offerList(table.offers, anywhere, draw),
    error && h("p.notice.danger", { id: "error", role: "alert" }, error),
    h(
      "button.button.primary.large",
      { key: "submit" },
      returning ? _("Back to my seat") : submitText(known),
    ),
    known &&
      table.access === "anyone" &&
      h("button.link", { type: "button", onclick: switchToNewGuest }, _("I am someone else")),
  );
}

function submitText(known) {
  if (page.rounds) return known ? _("Join as {name}", known) : _("Join");
  return known ? _("Sit down as {name}", known) : _("Sit down");
}

const hasChoice = () => !page.rounds && table.offers?.length > 1;

/** Why this viewer cannot sit here now, going by the present state alone. */
function whyNoSeat() {
  if (page.removed) return sentAwayText("removed");
  if (table.status !== "open") return closedText(table.status);
  if (table.offers?.length === 0) return _("There are no tables yet.");
  if (table.joinable || (page.expected && !asNewGuest)) return null;
  return {
    full: _("This match is full."),
    playing: _("This match has already started."),
    over: _("This match is over. Ask its host for another."),
  }[table.hosted];
}

/** Why they were sent here, for as long as that still holds. */
function whyHere() {
  const past = page.seated || why === "removed" || (why === "sign_in_required" && !mustSignIn());
  return past ? null : sentAwayText(why);
}

const mustSignIn = () => table.access === "signed_in" && (asNewGuest || page.player.guest);

function signInLinks() {
  const next = `?next=/t/${table.code}`;
  return [
    h("p", {}, _("This event is for people who are signed in.")),
    h("a.button.primary.large", { href: url(`/sign-in${next}`) }, _("Sign in")),
    h("a.button", { href: url(`/sign-up${next}`) }, _("Create an account")),
  ];
}

function organizerNote() {
  return h(
    "p.notice",
    { key: "organizes" },
    _("You run this event, and can play in it too."),
    h("a", { href: url(`/events/${page.organizes}`) }, _("Go to the event page")),
  );
}

function matchLinks() {
  const link = ({ id, number }) =>
    h("a.button", { key: id, href: url(`/g/${id}?watch`) }, _("Watch group {number}", { number }));
  return h(
    "section.panel.stack",
    {},
    h("h2", {}, _("Playing at this table now")),
    h("div.row", {}, table.matches.map(link)),
  );
}

function room() {
  const { taken, seats, joinable, offers } = table;
  if (page.rounds) return _("Join once. Your phone shows your table in each round.");
  if (offers) return offers[0].free > 0 && freeSeats(offers[0].free);
  if (joinable && !page.seated) return _("The match has started, and you can still join in.");
  return [seatDots(taken, seats), seatsTaken(taken, seats)];
}

function draw() {
  const open = !whyNoSeat();
  const notice = whyNoSeat() ?? whyHere();
  const watchable = table.hosted && !open && (table.lobby ?? table.matches[0]?.id);
  render(
    document.getElementById("join"),
    h(
      "div.stack",
      { role: "status" },
      notice && h("p.notice.warn", { key: "notice" }, notice),
      open && !hasChoice() && h("p.join-seats", {}, room()),
    ),
    seatForm(),
    open && mustSignIn() && signInLinks(),
    page.organizes && !asNewGuest && organizerNote(),
    watchable &&
      !page.removed &&
      h("a.button.primary.large", { href: url(`/g/${watchable}?watch`) }, _("Watch")),
  );
  const mayWatch = table.matches.length > 0 && !(mustSignIn() || page.removed || watchable);
  render(document.getElementById("matches"), mayWatch && matchLinks());
}

function typedName() {
  const name = document.querySelector("[name=name]")?.value;
  return name ? `#${new URLSearchParams({ name })}` : "";
}

document.getElementById("languages").addEventListener("submit", ({ target: form }) => {
  form.action += typedName();
});

onGameWords(draw);

watch(
  `table:${table.code}`,
  (state, changes) => {
    // A phone that was offline missed the change, and gets a snapshot with none when it is back.
    const missed = watching && changes.length === 0;
    const readmitted = missed || changes.some(({ kind }) => kind === "readmitted");
    if (page.removed && readmitted) location.reload();
    watching = true;
    // The game's title, cover and rules came with the page.
    if (state.status !== "deleted" && (state.game !== table.game || state.name !== table.name)) {
      history.replaceState(null, "", location.pathname + typedName());
      location.reload();
    }
    if (state.status !== table.status) error = null;
    table = state;
    draw();
  },
  () => location.reload(),
);
draw();
