// A match around its board: the players, whose turn it is, and in the end the result.

import { announcements, board, hasPrompt } from "../board/board.js";
import { countdown, secondsUntil } from "../board/room/countdown.js";
import { disc } from "../board/shapes.js";
import { say } from "../board/words.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { resultText, together } from "../phrases.js";
import { faultNotice, playerStrip, standInBar } from "./players.js";
import { hasStandings, standings } from "./standings.js";

export function match(state, context) {
  return [countdown(state, context), table(state, context)];
}

function table(state, context) {
  return h(
    "div.match",
    { key: "match" },
    // Before the announcements, which hang down over the board: nothing of a game's covers these.
    h(
      "div.match-head",
      {},
      !hasStandings(state) && playerStrip(state, context),
      faultNotice(state),
      standInBar(state, context),
      context.moderation?.(state),
      isOut(state) && h("p.watching-on", { key: "out" }, outText()),
    ),
    state.result ? resultPanel(state, context) : !context.inPerson && turnLine(state, context),
    announcements(state, context),
    h("div.table-top", { key: "table-top" }, board(state, context)),
  );
}

/** For a screen reader: what just happened, and what comes next. */
export function narrate(state, context, news = lastStepOf(state.log)) {
  const banners = state.view.filter(({ kind }) => kind === "banner");
  const said = [...news, ...banners]
    .flatMap(({ text, caption }) => (caption == null ? [text] : [text, caption]))
    .map((words) => say(words, context));
  if (isOut(state)) said.push(outText());
  if (state.result) said.push(outcomeText(state));
  else if (!context.inPerson && !hasPrompt(state)) said.push(spokenTurn(state, context));
  return said.filter(Boolean).join(" ");
}

const lastStepOf = (log) => log.filter(({ step }) => step === log.at(-1).step);

/** A room answers faster than a count of it can be read out. */
function spokenTurn(state, context) {
  const isCount = state.turn === null && state.acting.length > 1;
  return isCount ? _("Waiting for the others") : turnText(state, context);
}

const isOut = ({ out, you, result }) => !result && out?.includes(you);

const outText = () => _("You are out, but you can watch on.");

function turnLine(state, context) {
  const text = turnText(state, context);
  // Where a game hides who acts, a neighbour must see no difference between two phones.
  if (!text) return null;
  const look = state.turn !== null && "yours";
  return h("p.turn", { class: look }, text, turnTimer(state, context));
}

function turnText({ turn, acting, concealed }, { nameOf }) {
  if (concealed) return "";
  if (turn !== null) return _("Your turn");
  if (acting.length === 0) return "";
  if (acting.length === 1) return _("Waiting for {name}", { name: together(acting.map(nameOf)) });
  return ngettext("Waiting for {count} player", "Waiting for {count} players", acting.length);
}

function turnTimer({ turn_ends_at: endsAt }, { redraw }) {
  if (!endsAt) return null;
  const seconds = secondsUntil(endsAt, redraw);
  return h("span.countdown", { role: "timer" }, _("{seconds} s", { seconds }));
}

function outcomeText({ result, seats, you }) {
  const won = result.winners.includes(you) && !seats[you].stood_in;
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
      h("span", {}, outcomeText(state)),
    ),
    standings(state, context),
    context.afterwards?.(),
  );
}
