// The end of a match: a podium if it has scores, or else who won and who was who, beside the
// game's last view. A game that shows the room its people at the end keeps the stage.

import { disc } from "../board/shapes.js";
import { write } from "../board/words.js";
import { h } from "../dom.js";
import { winningTeam } from "../group/players.js";
import { ranked } from "../group/standings.js";
import { _, ngettext } from "../i18n.js";
import { icon } from "../icons.js";
import { resultText } from "../phrases.js";
import { fitted } from "./fit.js";
import { corner } from "./invitation.js";
import { stage } from "./stage.js";
import { view } from "./view.js";

const PODIUM = 3;
const RUNNERS_UP = 6;
const MOST_WINNERS_NAMED = 3;
const CONFETTI = 60;

const numbers = new Intl.NumberFormat(document.documentElement.lang);

export function result(state, code, context) {
  const { scores, winners } = state.result;
  // The steps of a podium rise one by one, and nothing else gives the winner away before.
  const vars = { suspense: scores ? Math.min(PODIUM, scores.length) : 0 };
  const said = h("h2", { role: "status" }, verdict(state, context));
  const ownEnding = state.own_screen && !scores && state.view.some(({ kind }) => kind === "people");
  return h(
    "div.screen-result",
    { vars },
    corner(code),
    ownEnding && stage(state, context),
    fitted("verdict", said),
    !ownEnding && honours(state, context),
    (winners.length > 0 || scores) && confetti(),
  );
}

function verdict({ result, seats, teams }, context) {
  const { length } = result.winners;
  const team = winningTeam({ result, teams }, context);
  if (team) return team;
  if (length <= MOST_WINNERS_NAMED) return resultText(result, seats);
  return ngettext("{count} player wins!", "{count} players win!", length);
}

function honours(state, context) {
  const { scores, roles, winners } = state.result;
  const honoured = scores || roles || winners.length > 0;
  const last = state.view.filter((block) => !(scores && ranksPlayers(block)));
  return h(
    "div.result-parts",
    {},
    honoured && fitted("honours", (scores ? podium : cast)(state, context)),
    last.length > 0 && view({ ...state, view: last }, context),
  );
}

/** Such a block would only repeat the podium. */
const ranksPlayers = ({ leaders }) => leaders?.every(({ label }) => label.kind === "name");

function podium({ result }, context) {
  const all = ranked(result);
  const score = (seat) => h("span.honour-score", {}, numbers.format(result.scores[seat]));
  const step = ({ seat, rank }, place) =>
    h(
      "li",
      { key: seat, "data-rank": rank, vars: { place, rank } },
      h("div.podium-person", {}, person(seat, result, context), score(seat)),
      h("span.podium-step", {}, rank),
    );
  const runnerUp = ({ seat, rank }) =>
    h(
      "li",
      { key: seat },
      h("span.honour-rank", {}, rank),
      disc(seat),
      h("bdi", {}, context.nameOf(seat)),
      score(seat),
    );
  const others = all.slice(PODIUM, PODIUM + RUNNERS_UP);
  return [
    h("ol.podium", { "aria-label": _("Standings") }, all.slice(0, PODIUM).map(step)),
    others.length > 0 && h("ol.runners-up", {}, others.map(runnerUp)),
  ];
}

/** The winners, and if the game has roles, everyone else too. */
function cast({ result }, context) {
  const seats = result.roles ? ranked(result).map(({ seat }) => seat) : result.winners;
  const card = (seat, place) =>
    h(
      "li",
      { key: seat, class: result.winners.includes(seat) && "won", vars: { place } },
      person(seat, result, context),
    );
  const props = { class: seats.length <= MOST_WINNERS_NAMED && "few", vars: { all: seats.length } };
  return h("ul.cast", props, seats.map(card));
}

function person(seat, { winners, roles }, context) {
  return [
    winners.includes(seat) &&
      h("span.honour-crown", { role: "img", "aria-label": _("Winner") }, icon("crown")),
    disc(seat),
    h("bdi", {}, context.nameOf(seat)),
    roles && h("span.honour-role", {}, write(roles[seat], context)),
  ];
}

/** Multiples of two irrational numbers scatter evenly, and alike at each drawing. */
function confetti() {
  const piece = (_piece, index) =>
    h("i", {
      vars: {
        across: (index * Math.SQRT2) % 1,
        late: (index * Math.E) % 1,
        colour: `var(--seat-${index % 7})`,
      },
    });
  return h("div.confetti", { "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}
