// The scores and roles at the end of a match, best first.

import { disc } from "../board/shapes.js";
import { write } from "../board/words.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { icon } from "../icons.js";
import { CROWD } from "../phrases.js";
import { Fold, MOST_ROWS } from "./folding.js";
import { seatNote } from "./players.js";

const LEADERS = 5;
const PODIUM = 3;

const numbers = new Intl.NumberFormat(document.documentElement.lang);

const fold = new Fold();

export const hasStandings = ({ result }) => Boolean(result?.scores || result?.roles);

export function standings(state, context) {
  if (!hasStandings(state)) return null;
  const { scores, roles } = state.result;
  const all = ranked(state.result);
  const crowd = all.length > CROWD;
  // Who had which role is the end of the story, so it is told whole.
  const long = scores ? all.length > MOST_ROWS : crowd;
  const onPodium = crowd && scores ? all.slice(0, PODIUM) : [];
  const leaders = onPodium.length || LEADERS;
  const shown = all
    .filter(({ seat }, at) => !long || fold.open || at < leaders || seat === state.you)
    .slice(onPodium.length);
  const own = all.find(({ seat }) => seat === state.you);
  const row = ({ seat, won, rank }) =>
    h(
      "li",
      { key: seat, class: [won && "won", seat === state.you && "own"].filter(Boolean).join(" ") },
      h("span.rank", {}, won ? crown() : scores && rank),
      disc(seat),
      h(
        "span.who",
        {},
        h("span.named", {}, h("bdi", {}, context.nameOf(seat)), seatNote(state, seat)),
        roles && h("span.role", {}, write(roles[seat], context)),
      ),
      scores && h("span.score", {}, unseen(_("Score")), numbers.format(scores[seat])),
    );
  const list = (selector, label, rows) =>
    rows.length > 0 && h(selector, { key: selector, "aria-label": label }, rows.map(row));
  return [
    list("ol.standings.podium", _("Podium"), onPodium),
    onPodium.length > 0 &&
      own &&
      h("p.own-place", {}, _("Your place: {rank} of {count}", { ...own, count: all.length })),
    list("ul.standings", _("Standings"), shown),
    long &&
      fold.button(
        "button.link",
        context,
        fold.open ? _("Show only the leaders") : _("Show everyone"),
      ),
  ];
}

const unseen = (text) => h("span.unseen", {}, `${text} `);

const crown = () => [icon("crown"), unseen(_("Winner"))];

/** The winners, and then the others by score. Equal seats share a rank. */
export function ranked({ winners, scores, roles }) {
  const seats = (scores ?? roles).map((_each, seat) => ({
    seat,
    won: winners.includes(seat),
    score: scores?.[seat] ?? 0,
  }));
  const lowest = Math.min(...seats.map(({ score }) => score));
  const lowWins = winners.length > 0 && winners.every((seat) => seats[seat].score === lowest);
  const order = (one, other) =>
    other.won - one.won || (lowWins ? one.score - other.score : other.score - one.score);
  seats.sort(order);
  return seats.map((each) => ({
    ...each,
    rank: seats.findIndex((other) => order(each, other) === 0) + 1,
  }));
}
