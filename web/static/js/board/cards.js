import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { backLook, describeOwn, isOwn, ownFace } from "./card_faces.js";
import { openCard } from "./card_viewer.js";
import { wrap } from "./fitting.js";
import { isOffered, isTarget, offerOf, thing } from "./moves.js";
import { suit as suitShape } from "./shapes.js";
import { lettered, say, write } from "./words.js";

// Any more, and the part of a card that shows on a 320 px screen is too narrow for a finger.
const CARDS_IN_A_FAN = 10;
const BACKS_IN_A_FAN = 7;
// The em across and the lines that a card holds before its words become too small to read.
const CAPTION_ROOM = { width: 5.6, lines: 2 };
const RANK_ROOM = { width: 6.8, lines: 3 };
const CORNER_ROOM = { width: 4, lines: 1 };

const LAYOUTS = { row, hand, pile };

const faceDown = (card) => card.rank == null && card.suit == null && !isOwn(card);

export function cards(block, scene) {
  const { cards, layout = "row" } = block;
  const drawn = LAYOUTS[layout](cards, { ...scene, block });
  if (!cards.some((card) => isOwn(card) || card.back != null)) return drawn;
  const choosing = cards.some((card) => isOffered(card, scene));
  return h(`div.own-cards.own-${layout}`, { class: choosing && "own-choosing" }, drawn);
}

function row(cards, scene) {
  const slots = cards.map((card) => withNote(card, scene, slot(card, scene)));
  return h("div.card-row", {}, slots);
}

function hand(cards, scene) {
  if (cards.every((card) => faceDown(card) && !isTarget(card))) return backs(cards, scene);
  // In a fan, the next card would cover the words.
  const wordy = ({ rank, caption }) => caption != null || !fitted(rank ?? "", CORNER_ROOM, scene);
  if (cards.some((card) => isOwn(card) || wordy(card))) return row(cards, scene);
  const across = Math.ceil(cards.length / Math.ceil(cards.length / CARDS_IN_A_FAN));
  const choosing = cards.some((card) => isOffered(card, scene));
  return h(
    "div.card-hand",
    { class: choosing && "card-hand-choosing", vars: { across } },
    cards.map((card, index) => slot(card, scene, { vars: fanned(index % across, across) })),
  );
}

/** Someone else's hand: a few backs, and how many there really are. */
function backs(cards, scene) {
  const count = cards.length;
  const shown = cards.slice(-BACKS_IN_A_FAN);
  const label = ngettext("{count} card face down", "{count} cards face down", count);
  return h(
    "div.card-backs",
    { role: "img", "aria-label": label },
    shown.map((card, index) => back(card, scene, fanned(index, shown.length))),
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
  const drawn = h(
    "div.card-pile",
    { class: cards.length > 1 && "card-pile-deep" },
    slot(top, scene, counted && { "aria-label": label }),
    counted && h("span.card-count", { "aria-hidden": true }, cards.length),
  );
  return withNote(top, scene, drawn);
}

// In a hand, a slot is only the strip of its card that shows, so that targets never overlap.
function slot(card, scene, props) {
  if (isOwn(card)) return ownSlot(card, scene, props);
  const label = describe(card, scene);
  const own = { key: label, class: "card-slot", "aria-label": label, ...props };
  return thing(card, scene, own, face(card, scene));
}

/** A tap opens it, whether or not it can be played. */
function ownSlot(card, scene, props) {
  const offer = offerOf(card, scene);
  const state = offer?.chosen ? _("Chosen") : offer && _("Available");
  const name = describeOwn(card, scene);
  const own = {
    key: name,
    type: "button",
    "aria-haspopup": "dialog",
    "aria-label": describeOwn(card, scene, state),
    "data-move": offer?.key,
    "data-chosen": offer?.chosen,
    "data-meaning": name,
    onclick: () => openCard(card, scene.block, scene),
  };
  return h("button.tappable.card-slot", { ...own, ...props }, ownFace(card, "small", scene));
}

/** Any card as it lies, with nothing to tap. */
export const smallFace = (card, scene) =>
  isOwn(card) ? ownFace(card, "small", scene) : face(card, scene);

function back(card, scene, vars, ...content) {
  const look = backLook(card, scene);
  return h("span.playing-card.card-back", { ...look, vars: { ...look.vars, ...vars } }, content);
}

function face(card, scene) {
  const { rank, suit, caption } = card;
  const fit = fitting(card, scene);
  const words = fit.caption && h("span.card-caption", { vars: fit.caption }, write(caption, scene));
  if (faceDown(card)) return back(card, scene, {}, words);
  const index = { class: words && "card-index-raised", vars: fit.rank ?? { width: 1 } };
  return h(
    "span.playing-card",
    { "data-suit": suit },
    rank != null &&
      h("span.card-index", index, fit.rank ? rankWords(rank, scene) : "…", suit && suitShape(suit)),
    suit && suitShape(suit),
    words,
  );
}

function rankWords(rank, scene) {
  const { text, icons } = lettered(rank, scene);
  return icons.length > 0 ? h("span", {}, write(rank, scene)) : text;
}

/** Words that do not fit on a card stand under it. Its button's name already has them. */
function withNote(card, scene, drawn) {
  const fit = isOwn(card) ? {} : fitting(card, scene);
  const lines = ["rank", "caption"]
    .filter((part) => card[part] != null && !fit[part])
    .map((part) => h("span.card-note", { "aria-hidden": true }, write(card[part], scene)));
  return lines.length ? h("div.card-noted", { key: drawn.props.key }, drawn, lines) : drawn;
}

function fitting({ rank, suit, caption }, scene) {
  const rankRoom = suit || scene.compact ? CORNER_ROOM : RANK_ROOM;
  return {
    rank: rank == null ? null : fitted(rank, rankRoom, scene),
    caption: caption == null || scene.compact ? null : fitted(caption, CAPTION_ROOM, scene),
  };
}

/** The width by which CSS sizes the type, or null if the words need more room than this. */
function fitted(words, room, scene) {
  const { lines, width } = wrap(lettered(words, scene).text, room.width);
  return width <= room.width && lines.length <= room.lines ? { width: Math.max(1, width) } : null;
}

export function describe(card, scene) {
  if (isOwn(card)) return describeOwn(card, scene);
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
