import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { isLegal, thing } from "./moves.js";
import { suit as suitShape } from "./shapes.js";
import { say, write } from "./words.js";

// Any more, and the part of a card that shows on a 320 px screen is too narrow for a finger.
const CARDS_IN_A_FAN = 10;
const BACKS_IN_A_FAN = 7;

const LAYOUTS = { row, hand, pile };

const faceDown = ({ rank, suit }) => rank == null && suit == null;

export function cards({ cards, layout = "row" }, scene) {
  return LAYOUTS[layout](cards, scene);
}

function row(cards, scene) {
  const slots = cards.map((card) => slot(card, scene));
  return h("div.card-row", {}, slots);
}

function hand(cards, scene) {
  if (cards.every((card) => faceDown(card) && card.move == null)) return backs(cards.length);
  const across = Math.ceil(cards.length / Math.ceil(cards.length / CARDS_IN_A_FAN));
  const choosing = cards.some(({ move }) => isLegal(move, scene));
  return h(
    "div.card-hand",
    { class: choosing && "card-hand-choosing", vars: { across } },
    cards.map((card, index) => slot(card, scene, { vars: fanned(index % across, across) })),
  );
}

/** Someone else's hand: a few backs, and how many there really are. */
function backs(count) {
  const shown = Math.min(count, BACKS_IN_A_FAN);
  const back = (_item, index) => h("span.playing-card.card-back", { vars: fanned(index, shown) });
  const label = ngettext("{count} card face down", "{count} cards face down", count);
  return h(
    "div.card-backs",
    { role: "img", "aria-label": label },
    Array.from({ length: shown }, back),
    h("span.card-count", {}, count),
  );
}

/** How far a card stands from the middle of its fan, in cards. */
function fanned(index, count) {
  const offset = index - (count - 1) / 2;
  return { offset, bend: offset ** 2 };
}

function pile(cards, scene) {
  const top = cards.at(-1);
  if (!top) return h("div.card-pile.card-pile-empty", { role: "img", "aria-label": _("No cards") });
  const counted = cards.length > 1 || faceDown(top);
  const label = ngettext("{card}, {count} card", "{card}, {count} cards", cards.length, {
    card: describe(top, scene),
  });
  return h(
    "div.card-pile",
    { class: cards.length > 1 && "card-pile-deep" },
    slot(top, scene, counted && { "aria-label": label }),
    counted && h("span.card-count", { "aria-hidden": true }, cards.length),
  );
}

// In a hand, a slot is only the strip of its card that shows, so that targets never overlap.
function slot(card, scene, props) {
  const label = describe(card, scene);
  const own = { key: label, class: "card-slot", "aria-label": label, ...props };
  return thing(card.move, scene, own, face(card, scene));
}

function face(card, scene) {
  const { rank, suit, caption } = card;
  const words =
    caption != null &&
    h("span.card-caption", { vars: longestWord(caption, scene) }, write(caption, scene));
  if (faceDown(card)) return h("span.playing-card.card-back", {}, words);
  const index = rank != null && say(rank, scene);
  return h(
    "span.playing-card",
    { "data-suit": suit },
    index &&
      h("span.card-index", { vars: longestWord(rank, scene) }, index, suit && suitShape(suit)),
    suit && suitShape(suit),
    words,
  );
}

/** Type shrinks until this fits across the card, so that no word is broken. */
function longestWord(words, scene) {
  const lengths = say(words, scene)
    .split(/\s/)
    .map((word) => word.length);
  return { letters: Math.max(1, ...lengths) };
}

function describe(card, scene) {
  const caption = card.caption == null ? null : say(card.caption, scene);
  if (faceDown(card)) return caption ?? _("Face down");
  const name = cardName(card, scene);
  return caption ? _("{card}: {caption}", { card: name, caption }) : name;
}

function cardName({ rank, suit }, scene) {
  if (rank == null) {
    return { clubs: _("Clubs"), diamonds: _("Diamonds"), hearts: _("Hearts"), spades: _("Spades") }[
      suit
    ];
  }
  if (suit == null) return say(rank, scene);
  const courts = { J: _("Jack"), Q: _("Queen"), K: _("King"), A: _("Ace") };
  const values = { rank: courts[rank] ?? say(rank, scene) };
  return {
    clubs: _("{rank} of clubs", values),
    diamonds: _("{rank} of diamonds", values),
    hearts: _("{rank} of hearts", values),
    spades: _("{rank} of spades", values),
  }[suit];
}
