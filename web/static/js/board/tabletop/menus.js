// The buttons of a `Menu`, and the sheet that opens for the rest of them.

import { confirmed } from "../../dialogs.js";
import { h, render } from "../../dom.js";
import { _ } from "../../i18n.js";
import { beforeChange } from "../../taps.js";
import { moveKey } from "../moves.js";
import { icon } from "../shapes.js";
import { say, write } from "../words.js";
import { send } from "./outbox.js";
import { clearSelection, selection } from "./selection.js";

// Choices of so few letters share a line with their heading.
const SHORT = 3;

/** `{ dialog, title, pick, key }` while the sheet is open. */
let open = null;

export function menuFor(chosen, { blocks }) {
  const menus = blocks.find(({ kind }) => kind === "dock")?.menus;
  return menus?.find(({ key }) => key === (chosen?.key ?? null));
}

/** It makes a choice's move, or does its action with what is `chosen`. */
export function actionButton(choice, chosen, scene, props, ...children) {
  const move = chosen ? { [chosen.key]: [choice.pick, ...chosen.picks] } : choice.move;
  const offered = Boolean(chosen) || scene.legal.has(moveKey(move));
  const ready = offered && !scene.busy;
  const act = () => {
    clearSelection();
    send(move);
  };
  const ask = async () => {
    const label = say(choice.label, scene);
    if (await confirmed(label, say(choice.confirm, scene), label)) act();
  };
  const onclick = () => {
    close();
    return choice.confirm == null ? act() : ask();
  };
  const behaviour = {
    type: "button",
    "aria-disabled": !ready,
    "data-move": offered ? moveKey(move) : null,
    "data-meaning": offered ? `${scene.turn} ${moveKey(move)}` : "",
    onclick: ready ? onclick : null,
  };
  return h("button.tappable", { ...behaviour, ...props }, children);
}

/** For a pile's `pick`, or else for what is selected. */
export function openMenu({ title, pick }, scene) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  open = { dialog, title, pick, key: selection(scene)?.key };
  dialog.className = "menu-sheet";
  dialog.setAttribute("aria-label", title == null ? _("More") : say(title, scene));
  dialog.onclick = ({ target }) => target === dialog && close();
  dialog.onclose = () => {
    dialog.remove();
    if (open?.dialog === dialog) open = null;
  };
  followMenu(scene);
  dialog.showModal();
}

/** Call with each new view. The sheet closes once what it was opened for has gone. */
export function followMenu(scene) {
  if (!open) return;
  const { dialog, title, pick, key } = open;
  const input = scene.inputs.find(({ picks }) => picks?.includes(pick));
  const chosen = input ? { key: input.key, picks: [pick] } : selection(scene);
  const isGone = pick == null ? chosen?.key !== key : !input;
  const groups = menuFor(chosen, scene)?.more;
  if (isGone || !groups) return close();
  const button = (choice) =>
    actionButton(choice, chosen, scene, { class: "dock-button" }, write(choice.label, scene));
  const isShort = ({ label }) => label.kind !== "name" && say(label, scene).length <= SHORT;
  const group = ({ label, choices }) => {
    const name = label == null ? null : say(label, scene);
    return h(
      "div.menu-group",
      {
        key: name,
        role: "group",
        "aria-label": name,
        class: choices.every(isShort) && "menu-short",
      },
      name && h("p", { "aria-hidden": true }, write(label, scene)),
      h("div.menu-choices", {}, choices.map(button)),
    );
  };
  const closer = { type: "button", "aria-label": _("Close"), onclick: close };
  render(
    dialog,
    h("div.menu-groups", {}, groups.map(group)),
    h(
      "div.menu-foot",
      {},
      h("strong", {}, title != null && write(title, scene)),
      h("button.tappable.dock-button.dock-icon", closer, icon("close")),
    ),
  );
}

function close() {
  if (!open) return;
  beforeChange();
  open.dialog.close();
  open = null;
}
