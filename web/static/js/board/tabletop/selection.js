// What is selected for a `PicksInput`. It stays while others move, and the server knows nothing of it.

import { _ } from "../../i18n.js";

let selected = [];

const inputOf = (pick, { inputs = [] }) => inputs.find(({ picks }) => picks?.includes(pick));

export const canSelect = (pick, scene) => inputOf(pick, scene) !== undefined;

export const isSelected = (pick) => selected.includes(pick);

/** Whether it is in a move that has been sent, and the view that follows has yet to come. */
export const isLeaving = (pick, scene) =>
  scene.sent?.[inputOf(pick, scene)?.key]?.slice(1).includes(pick);

/** `{ key, picks }`, or null while nothing is selected. */
export const selection = (scene) =>
  selected.length > 0 ? { key: inputOf(selected[0], scene).key, picks: selected } : null;

/** Add picks, or take them out if all are in. Those of another input make way. */
export function toggle(picks, scene) {
  const input = inputOf(picks[0], scene);
  const others = selected.filter((pick) => input.picks.includes(pick) && !picks.includes(pick));
  selected = picks.every(isSelected) ? others : [...(input.single ? [] : others), ...picks];
  scene.redraw();
}

export function clearSelection() {
  selected = [];
}

/** Call with each new view. The player is told if something has gone from under their finger. */
export function followSelection(scene) {
  const input = inputOf(
    selected.find((pick) => canSelect(pick, scene)),
    scene,
  );
  const left = selected.filter((pick) => input?.picks.includes(pick));
  if (left.length < selected.length && scene.turn !== null) {
    scene.toast?.(_("Somebody else got there first."));
  }
  selected = left;
}
