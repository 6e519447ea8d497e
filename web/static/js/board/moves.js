// What can be tapped. A part keeps its button while its move is not legal, so that the keyboard's
// focus is still in place when the turn comes round again.

import { h } from "../dom.js";
import { say } from "./words.js";

/** The same text for equal moves, whatever the order of their keys. */
export function moveKey(move) {
  return JSON.stringify(move, (_key, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

export const legalMoves = (moves) => new Map(moves.map((move) => [moveKey(move), move]));

/** Whether a part is ever tapped: it has a `move` or a `pick`. */
export const isTarget = ({ move, pick }) => move != null || pick != null;

/** The same text for parts that do the same when tapped. */
export const targetKey = ({ move, pick }) => moveKey([move, pick]);

/**
 * What a tap on a part would do now, or null. `act` does it, and `meaning` tells it from any other.
 * `key` is the move or the pick that it makes, and is missing if it only takes a pick back.
 * `name` stands for a part that has no label in the list of what is chosen.
 */
export function offerOf(part, scene, name) {
  if (part.pick != null && scene.picking) {
    const offer = scene.picking.offer(part, part.label == null ? name : say(part.label, scene));
    if (offer || scene.picking.begun) return offer;
  }
  const key = moveKey(part.move);
  if (!scene.legal.has(key)) return null;
  return { key, meaning: `${scene.turn} ${key}`, act: () => scene.play(part.move) };
}

/** Whether a tap on a part would make its move or pick it. */
export const isOffered = (part, scene) => offerOf(part, scene)?.key != null;

export const isChosen = (part, scene) => Boolean(offerOf(part, scene)?.chosen);

/** Whether a part's move has been sent, and the view that follows it has yet to come. */
export const isSent = ({ move }, { sent }) => move != null && moveKey(move) === moveKey(sent);

/** A part's button. For CSS, it has `data-move` while it is offered and `data-chosen` once picked. */
export function moveButton(part, scene, props, ...children) {
  const offer = offerOf(part, scene, props["aria-label"]);
  const ready = offer && !scene.busy;
  const behaviour = {
    type: "button",
    tabindex: offer ? null : -1,
    "aria-disabled": !ready,
    "aria-pressed": offer?.chosen,
    "data-move": offer?.key,
    "data-chosen": offer?.chosen,
    "data-meaning": offer?.meaning ?? "",
    onclick: ready ? offer.act : null,
  };
  return h("button.tappable", { ...behaviour, ...props }, children);
}

/** A part that `props` must label: a button if it is a target, or else a picture. */
export function thing(part, scene, props, ...children) {
  if (isTarget(part)) return moveButton(part, scene, props, children);
  return h("span", { role: "img", ...props }, children);
}
