// Places for cards: piles, spreads, hands, and what lies in front of another player.

import { h } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { isOwn } from "../card_faces.js";
import { openCard } from "../card_viewer.js";
import { describe, smallFace } from "../cards.js";
import { icon } from "../shapes.js";
import { say, write } from "../words.js";
import { actionButton, openMenu } from "./menus.js";
import { canSelect, isLeaving, isSelected, toggle } from "./selection.js";

// Any more in a line of a 320 px screen, and a card is too narrow for a finger, or to be read.
const IN_A_LINE = { plain: 7, wordy: 5 };
const PILES_IN_A_LINE = 4;

const areWordy = (cards) =>
  2 * cards.filter(({ card }) => card.text != null || card.values).length > cards.length;

/** A hand shrinks its cards to stay in one line, and then in two. */
function across(cards) {
  const most = IN_A_LINE[areWordy(cards) ? "wordy" : "plain"];
  if (cards.length <= most) return Math.max(4, cards.length);
  return Math.min(most, Math.max(6, Math.ceil(cards.length / 2)));
}

function crowding(cards) {
  const { length } = cards;
  const looks = { empty: length === 0, many: length > 5, crowded: length > 12 };
  return Object.entries({ ...looks, tight: across(cards) > IN_A_LINE.wordy })
    .flatMap(([look, applies]) => (applies ? `zone-${look}` : []))
    .join(" ");
}

export function zones({ zones }, scene) {
  const draw = (zone) => {
    const { label, layout = "spread", cards = [], marked } = zone;
    const name = say(label, scene);
    return h(
      `div.zone.zone-${layout}`,
      {
        key: name,
        role: "group",
        "aria-label": name,
        "aria-current": marked ? "true" : null,
        vars: { cards: cards.length },
      },
      layout === "pile" ? pile(zone, scene) : spread(zone, scene),
    );
  };
  return h("div.zones", { class: zones.length > PILES_IN_A_LINE && "zones-many" }, zones.map(draw));
}

function spread({ label, layout, cards = [], counters = [] }, scene) {
  const counter = ({ label, value }) =>
    h("span.zone-counter", {}, write(label, scene), " ", h("strong", {}, value));
  const picks = cards.map(({ pick }) => pick).filter((pick) => canSelect(pick, scene));
  const all = {
    type: "button",
    key: "all",
    "aria-pressed": picks.every(isSelected),
    onclick: () => toggle(picks, scene),
  };
  return [
    h("p.zone-label", {}, h("span", {}, write(label, scene)), counters.map(counter)),
    h(
      "div.zone-cards",
      { class: crowding(cards), vars: { across: across(cards) } },
      cards.map((each) => placed(each, cards, scene)),
      layout !== "hand" && picks.length > 1 && h("button.tappable.zone-all", all, _("All")),
    ),
  ];
}

function pile({ label, cards = [], count = cards.length, move, pick }, scene) {
  const top = cards.at(-1);
  const name = say(label, scene);
  const counted = ngettext("{card}, {count} card", "{card}, {count} cards", count, { card: name });
  const face = top ? smallFace(top.card, scene) : h("span.zone-vacant");
  const drawing = { class: "card-slot", "aria-label": _("Draw from {pile}", { pile: counted }) };
  const shown = () => {
    if (move != null) return actionButton({ move }, null, scene, drawing, face);
    if (top && (top.pick != null || isOwn(top.card))) return placed(top, [top], scene);
    return h("span.card-slot", { role: "img", "aria-label": counted }, face);
  };
  const menu = {
    type: "button",
    "aria-haspopup": "dialog",
    "aria-label": _("More for {pile}", { pile: name }),
    onclick: () => openMenu({ title: label, pick }, scene),
  };
  const caption = h("span.zone-caption", {}, write(label, scene));
  return [
    h(
      "div.zone-stack",
      {},
      shown(),
      count > 0 && h("span.card-count", { "aria-hidden": true }, count),
    ),
    canSelect(pick, scene)
      ? h("button.tappable.zone-name", menu, caption, icon("more"))
      : h("p.zone-name", {}, caption),
  ];
}

/** A tap selects it. For those who only watch, it opens it large. */
function placed(each, neighbours, scene) {
  const { card, pick, turned, private: own } = each;
  const name = [describe(card, scene), own && _("Face down"), turned && _("Turned")];
  const props = {
    key: pick,
    class: turned && "placed-turned",
    "aria-label": name.filter(Boolean).join(", "),
    "data-private": own,
  };
  const face = [smallFace(card, scene), own && h("span.placed-private", {}, icon("hidden"))];
  const button = (more) =>
    h("button.tappable.card-slot.placed", { type: "button", ...props, ...more }, face);
  if (isLeaving(pick, scene)) return button({ "aria-disabled": true });
  if (canSelect(pick, scene)) {
    const chosen = isSelected(pick);
    return button({
      "aria-pressed": chosen,
      "data-chosen": chosen,
      "data-meaning": `${pick} ${chosen}`,
      onclick: () => toggle([pick], scene),
    });
  }
  if (isOwn(card)) return button({ onclick: () => enlarge(each, neighbours, scene) });
  return h("span.card-slot.placed", { role: "img", ...props }, face);
}

/** Only to read, so it stays open whatever happens to the card. */
export function enlarge({ card }, neighbours, scene) {
  openCard(card, { cards: neighbours.map((each) => each.card) }, { ...scene, blocks: null });
}
