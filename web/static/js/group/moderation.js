// What an organizer can do to a running room game: hold its clock, and strike what a player typed.

import { request } from "../api.js";
import { confirmed, dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _, isolate } from "../i18n.js";
import { icon } from "../icons.js";
import { showRefusal } from "../notices.js";
import { page } from "../page.js";
import { watch } from "../socket.js";

const event = page.event ?? page.organizes ?? page.hosted?.event;

/** The big screen's state, which can show texts that this page does not. */
let screen = null;
let watchesScreen = false;
// A control stays once the game has had a use for it, so that the board does not jump.
const used = { clock: false, texts: false };

const ask = (method, action, body) =>
  request(method, `/events/${event}/groups/${page.group}/${action}`, body).catch(showRefusal);

/** Call with each state. */
export function followScreen(state, redraw) {
  if (!event || !state.version || watchesScreen) return;
  watchesScreen = true;
  watch(`screen:${page.group}`, (next) => {
    screen = next;
    if (!used.texts && textsIn(next.view).length > 0) redraw();
  });
}

export function moderation(state) {
  if (!event) return null;
  const shown = () => textsIn([screen?.view, state.view, state.alert, [...state.log].reverse()]);
  used.clock = state.phase === "playing" && (used.clock || Boolean(state.clock));
  used.texts ||= shown().length > 0;
  if (!used.clock && !used.texts) return null;
  return h(
    "div.moderation",
    { key: "moderation", role: "group", "aria-label": _("Organizer's controls") },
    used.clock && holdButton(state),
    used.texts &&
      h(
        "button.button.small.plain",
        { key: "strike", onclick: () => strikeOneOf(shown()) },
        icon("close"),
        _("Strike a text"),
      ),
  );
}

function holdButton({ clock }) {
  const held = clock?.left != null;
  return h(
    "button.button.small",
    {
      key: "hold",
      class: held ? "gold" : "plain",
      disabled: !clock,
      onclick: () => ask(held ? "DELETE" : "POST", "hold"),
    },
    icon(held ? "play" : "pause"),
    held ? _("Resume the clock") : _("Hold the clock"),
  );
}

/** The players' texts anywhere in a part of a state, each once, without those that are struck. */
function textsIn(part) {
  const all = (each) => {
    if (each === null || typeof each !== "object") return [];
    return each.kind === "typed" ? [each] : Object.values(each).flatMap(all);
  };
  const byId = new Map(all(part).map((typed) => [typed.id, typed]));
  return [...byId.values()].filter(({ text }) => text);
}

/** The list stays as it was opened, so that no line moves under the finger. */
async function strikeOneOf(texts) {
  const chosen = await openDialog(_("Strike a text"), (close) => [
    h(
      "p",
      {},
      texts.length > 0
        ? _("Tap the text to take off every screen.")
        : _("No player's text is on the screens now."),
    ),
    texts.map((typed) =>
      h("button.button.strikable", { onclick: () => close(typed) }, h("bdi", {}, typed.text)),
    ),
    dialogButtons(close),
  ]);
  if (!chosen) return;
  const consequence = _("“{text}” disappears from every screen, for good. The match goes on.", {
    text: isolate(chosen.text),
  });
  if (await confirmed(_("Strike this text?"), consequence, _("Strike"))) {
    await ask("POST", "strike", { id: chosen.id });
  }
}
