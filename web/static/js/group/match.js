// A match around its board: the players, whose turn it is, and in the end the result.

import { lineKey, whisperNote } from "../board/announcements.js";
import { announcements, board, hasPrompt } from "../board/board.js";
import { countdown, secondsUntil } from "../board/room/countdown.js";
import { disc } from "../board/shapes.js";
import { say } from "../board/words.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { resultText, together } from "../phrases.js";
import { faultNotice, playerStrip, standInBar, winningTeam } from "./players.js";
import { hasStandings, standings } from "./standings.js";

export function match(state, context) {
  return [countdown(state, context), table(state, context)];
}

function table(state, context) {
  const { clock, result, view } = state;
  const players = !hasStandings(state) && playerStrip(state, context);
  return h(
    "div.match",
    { key: "match", class: clock && "match-timed" },
    // Before the announcements, which hang down over the board: nothing of a game's covers these.
    h(
      "div.match-head",
      {},
      !clock && players,
      faultNotice(state),
      standInBar(state, context),
      context.moderation?.(state),
      isOut(state) && h("p.watching-on", { key: "out" }, outText()),
    ),
    result ? resultPanel(state, context) : !context.inPerson && turnLine(state, context),
    announcements(state, context),
    h("div.table-top", { key: "table-top" }, board(state, context)),
    // Against the clock, what is asked comes first.
    clock && !view.some(({ kind }) => kind === "people") && h("div.match-foot", {}, players),
  );
}

/** What says where a match on its own clock stands: its banners and its prompts. */
const headlines = ({ clock, view }) =>
  clock ? view.filter(({ kind }) => kind === "banner" || kind === "prompt") : [];

const speaksForItself = (state) =>
  headlines(state).length > 0 || (state.clock && state.view.some(({ kind }) => kind === "leaders"));

/** Whether the clock has moved the match on to something that is read from the top. */
export function isNewScene(before, after) {
  const [was, is] = [before, after].map((state) => headlines(state).map(lineKey));
  const asksAgain = is.length > 0 && after.turn !== null && after.turn !== before.turn;
  return before.ends_at !== after.ends_at && (asksAgain || String(was) !== String(is));
}

/** For a screen reader: what just happened, and what comes next. */
export function narrate(state, context) {
  const { log, view, clock, result, turn } = state;
  const part = (key, ...texts) => ({ key, text: texts.filter(Boolean).join(" ") });
  const line = (each) => {
    const words = [each.lead, each.text, each.caption].filter((it) => it != null);
    return part(lineKey(each), whisperNote(each), ...words.map((it) => say(it, context)));
  };
  const turnIsPlain = context.inPerson || (hasPrompt(state) && !clock);
  const parts = [
    log.filter(({ step }) => step === log.at(-1).step).map(line),
    (clock ? headlines(state) : view.filter(({ kind }) => kind === "banner")).map(line),
    isOut(state) && part("out", outText()),
    result
      ? part("result", outcomeText(state, context))
      : !turnIsPlain && part(`turn ${turn}`, spokenTurn(state, context)),
  ]
    .flat()
    .filter(Boolean);
  // On a clock the parts change one at a time, and only the new element is read out.
  if (clock) return parts.map(({ key, text }) => h("span", { key }, `${text} `));
  return parts.map(({ text }) => text).join(" ");
}

/** A room answers faster than a count of it can be read out. */
function spokenTurn(state, context) {
  const isCount = state.turn === null && state.acting.length > 1;
  return isCount ? _("Waiting for the others") : turnText(state, context);
}

const isOut = ({ out, you, result }) => !result && out?.includes(you);

const outText = () => _("You are out, but you can watch on.");

function turnLine(state, context) {
  const text = turnText(state, context);
  if (!text || (speaksForItself(state) && !state.turn_ends_at)) return null;
  const look = isAwaited(state) && "yours";
  return h("p.turn", { class: look }, text, turnTimer(state, context));
}

/** A game can let a seat move without waiting for it. */
const isAwaited = ({ turn, acting, you }) => turn !== null && acting.includes(you);

function turnText(state, { nameOf }) {
  const { acting, concealed } = state;
  // Where a game hides who acts, a neighbour must see no difference between two phones.
  if (concealed) return "";
  if (isAwaited(state)) return _("Your turn");
  if (acting.length === 0) return "";
  if (acting.length === 1) return _("Waiting for {name}", { name: together(acting.map(nameOf)) });
  return ngettext("Waiting for {count} player", "Waiting for {count} players", acting.length);
}

function turnTimer({ turn_ends_at: endsAt }, { redraw }) {
  if (!endsAt) return null;
  const seconds = secondsUntil(endsAt, redraw);
  return h("span.countdown", { role: "timer" }, _("{seconds} s", { seconds }));
}

function outcomeText(state, context) {
  const { result, seats, you } = state;
  const won = result.winners.includes(you) && !seats[you].stood_in;
  const team = winningTeam(state, context);
  if (team) return won ? `${_("You win!")} ${team}` : team;
  return won ? _("You win!") : resultText(result, seats);
}

export function resultPanel(state, context) {
  return h(
    "section.result.panel.stack",
    { key: "result" },
    h(
      "h2",
      {},
      !hasStandings(state) && state.result.winners.map(disc),
      h("span", {}, outcomeText(state, context)),
    ),
    standings(state, context),
    context.afterwards?.(),
  );
}
