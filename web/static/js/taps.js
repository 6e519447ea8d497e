// The one guard against taps that were not meant. Every page loads it.
//
// A tap is dropped if, a moment before, its place on the screen held a control that meant something
// else. And a control that sends something takes one tap at a time. Nothing is ever delayed, and a
// keyboard's or a screen reader's activation is never dropped for its timing.

const REACTION_MS = 400;
const NAVIGATION_MS = 10_000;
const LAST_TAP = "tableside.tap";
const CONTROLS = "a[href], button, label, select, summary, [data-meaning]";
const OWN_EVENTS = ["click", "submit", "change", "input"];

/** Places whose control has lately gone, moved or changed: `{ box, meaning, until }`. */
let vacated = [];
const busy = new WeakSet();
/** The last tap that counted. */
let tap = null;
let watching = false;

// A game's move is the same button from turn to turn, so it says what it means.
const meaningOf = (control) =>
  control.dataset.meaning ??
  `${control.getAttribute("aria-label") ?? control.textContent} ${control.href ?? ""}`;

function placeOf(control) {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  return { control, box: { left, top, right, bottom }, meaning: meaningOf(control) };
}

/** The dialog in front, or else the page. */
export const topLayer = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

function hasChanged({ control, box, meaning }) {
  if (!topLayer().contains(control)) return true;
  const now = placeOf(control);
  return now.meaning !== meaning || now.box.top !== box.top || now.box.left !== box.left;
}

/** Call before changing the page. */
export function beforeChange() {
  if (watching) return;
  watching = true;
  // Nobody is surprised by what their own tap changes elsewhere, as when a stepper moves a total.
  const own = OWN_EVENTS.includes(window.event?.type);
  const controls = own ? [] : [...topLayer().querySelectorAll(CONTROLS)];
  const before = controls.map(placeOf).filter(({ meaning }) => meaning);
  if (own && tap) before.push(tap);
  queueMicrotask(() => {
    watching = false;
    const now = performance.now();
    const changed = before.filter(hasChanged);
    vacated = vacated.filter(({ until }) => until > now);
    vacated.push(...changed.map((place) => ({ ...place, until: now + REACTION_MS })));
  });
}

function wasUnmeant({ clientX: x, clientY: y, timeStamp }, control) {
  const covers = ({ left, top, right, bottom }) =>
    x >= left && x <= right && y >= top && y <= bottom;
  return vacated.some(
    ({ box, meaning, until }) => timeStamp < until && meaning !== meaningOf(control) && covers(box),
  );
}

function onClick(event) {
  const control = event.target.closest?.(CONTROLS);
  // `detail` counts a pointer's clicks, and is 0 for a key or an assistive tool.
  if (!control || event.detail === 0) return;
  if (wasUnmeant(event, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    tap = { ...placeOf(control), at: performance.now() };
  }
}

/** For a moment after the last tap, its place takes no other, whatever comes to stand there. */
function spendTap() {
  if (tap) vacated.push({ box: tap.box, until: tap.at + REACTION_MS });
}

/** Wrap a handler so that, if it returns a promise, its control waits for that to settle. */
export function oneAtATime(handler) {
  return (event) => {
    const control = event.currentTarget;
    if (busy.has(control)) return event.preventDefault();
    const result = handler(event);
    if (!result?.finally) return;
    spendTap();
    busy.add(control);
    result.finally(() => busy.delete(control));
  };
}

/** Settles if this page is still here after a while, or is come back to. */
function staying() {
  return new Promise((resolve) => {
    addEventListener("pageshow", resolve, { once: true });
    setTimeout(resolve, NAVIGATION_MS);
  });
}

/** Load another page. A handler that returns this stays busy meanwhile. */
export function goTo(address) {
  location.assign(address);
  return staying();
}

// A form that loads another page is sent once.
function onSubmit(event) {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (busy.has(form)) return event.preventDefault();
  busy.add(form);
  staying().then(() => busy.delete(form));
}

// The second tap of two can land on the page that the first one opened.
function carryOver() {
  try {
    const last = JSON.parse(sessionStorage.getItem(LAST_TAP));
    sessionStorage.removeItem(LAST_TAP);
    if (last) vacated.push({ ...last, until: performance.now() + REACTION_MS });
    addEventListener("pagehide", () => {
      const led = tap && performance.now() - tap.at < NAVIGATION_MS;
      if (led) sessionStorage.setItem(LAST_TAP, JSON.stringify({ box: tap.box }));
    });
  } catch {
    // A browser may refuse storage.
  }
}

addEventListener("click", onClick, true);
addEventListener("submit", onSubmit);
// A dialog can also be closed by a form or a key, without any script.
addEventListener("close", spendTap, true);
carryOver();
