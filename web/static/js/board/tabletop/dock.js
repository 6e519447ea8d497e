// What stays under the thumb: a line that reads out the selected card, a hand, and a bar of buttons.

import { h } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { isOwn } from "../card_faces.js";
import { describe } from "../cards.js";
import { icon } from "../shapes.js";
import { write } from "../words.js";
import { actionButton, followMenu, menuFor, openMenu } from "./menus.js";
import { followOutbox } from "./outbox.js";
import { clearSelection, followSelection, selection } from "./selection.js";
import { enlarge } from "./zones.js";

let docked = null;

/** Call with each new view. */
export function followTabletop(scene) {
  const { blocks = [] } = scene.blocks.find(({ kind }) => kind === "dock") ?? {};
  const before = docked;
  docked = blocks.map(({ kind }) => kind).join();
  // The dock asks something new, whose buttons an old selection would hide.
  if (docked !== before) clearSelection();
  followOutbox(scene);
  followSelection(scene);
  followMenu(scene);
}

export function dock(block, scene, content) {
  const chosen = selection(scene);
  const { choices = [], more } = menuFor(chosen, scene) ?? {};
  const button = (choice, index) => {
    const leads = chosen ? index === 0 : block.marked && index === choices.length - 1;
    const props = { class: leads ? "dock-button dock-main" : "dock-button" };
    return actionButton(choice, chosen, scene, props, write(choice.label, scene));
  };
  const opener = {
    key: "more",
    "aria-haspopup": "dialog",
    onclick: () => openMenu({ title: chosen && titleOf(chosen, scene) }, scene),
  };
  return h(
    "div.dock",
    { class: block.marked && "dock-marked" },
    chosen ? reading(chosen, scene) : heading(block, scene),
    h("div.dock-content", { key: "content" }, content),
    h(
      "div.dock-bar",
      { key: "bar" },
      choices.map(button),
      more && iconButton(_("More"), "more", opener),
    ),
  );
}

function heading({ text }, scene) {
  const said = h("p.dock-text", { role: "status" }, text != null && write(text, scene));
  return h("div.dock-head", {}, said);
}

/** The card that was selected last, and the cards of its zone. */
function latest({ picks }, { blocks }) {
  const isIt = ({ pick }) => pick === picks.at(-1);
  const zones = blocks.flatMap(({ zones = [] }) => zones);
  const cards = zones.find(({ cards }) => cards?.some(isIt))?.cards ?? [];
  return { placed: cards.find(isIt), cards };
}

function titleOf(chosen, scene) {
  const { placed } = latest(chosen, scene);
  const count = chosen.picks.length;
  if (count > 1 || !placed) return ngettext("{count} card", "{count} cards", count);
  return placed.card.title ?? describe(placed.card, scene);
}

function reading(chosen, scene) {
  const { placed, cards } = latest(chosen, scene);
  const { title, text, values = [] } = placed?.card ?? {};
  const words = (said) => write(said, { ...scene, brackets: true });
  const said = h(
    "span.dock-text",
    {},
    h("strong", {}, words(titleOf(chosen, scene))),
    chosen.picks.length > 1 && title != null && [" · ", words(title)],
    values.map(([label, value]) => [" · ", words(label), " ", words(value)]),
    text != null && [" · ", words(text)],
  );
  const clear = () => {
    clearSelection();
    scene.redraw();
  };
  const opening = {
    type: "button",
    "aria-haspopup": "dialog",
    onclick: () => enlarge(placed, cards, scene),
  };
  return h(
    "div.dock-head.dock-reading",
    {},
    placed && isOwn(placed.card)
      ? h("button.tappable.dock-read", opening, icon("magnify"), said)
      : h("p.dock-read", {}, said),
    iconButton(_("Clear the selection"), "close", { onclick: clear }),
  );
}

function iconButton(label, shape, props) {
  const all = { type: "button", "aria-label": label, ...props };
  return h("button.tappable.dock-button.dock-icon", all, icon(shape));
}
