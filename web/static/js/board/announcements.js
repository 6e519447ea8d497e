// The match's log. The newest announcement that has blocks is the exhibit: it stays in view under
// later ones, until the reader closes it or makes a move, so that fast players cannot hurry it off.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { blocks } from "./blocks.js";
import { withoutLostPictures } from "./pictures.js";
import { icon } from "./shapes.js";
import { withTypedById, write } from "./words.js";

let expanded = false;
let dismissed = null;

const exhibitOf = (state) => state.log.filter((entry) => entry.blocks?.length).at(-1);

/** Lines are told apart by what they say, since a whisper can share its step with others. */
export const lineKey = ({ step, text }) => JSON.stringify([step, text], withTypedById);

export const whisperNote = ({ whispered }) => whispered && _("In secret:");

export function dismissExhibit(state) {
  dismissed = JSON.stringify(exhibitOf(state));
  expanded = false;
}

export function announcements(state, context) {
  const scene = { ...context, legal: new Map() };
  const [newest, ...older] = [...state.log].reverse();
  // The bar has room for two lines, so the open list begins with the newest in full.
  const listed = expanded && newest ? [newest, ...older] : older;
  const toggle = () => {
    expanded = !expanded;
    context.redraw();
  };
  const shown = state.phase === "playing" && exhibitOf(state);
  const entry = (each) =>
    h("li", { class: each === shown && "announcement-exhibited" }, content(each, scene));

  return h(
    "section.announcements",
    { "aria-label": _("What happened"), class: expanded && "announcements-expanded" },
    h(
      "div.announcement-bar",
      {},
      newest && h("p.announcement-newest", { key: lineKey(newest) }, line(newest, scene)),
      newest &&
        h(
          "button.tappable.icon-button.announcement-button",
          {
            type: "button",
            "aria-label": _("Earlier moves"),
            "aria-expanded": expanded,
            onclick: toggle,
          },
          icon("down"),
        ),
    ),
    shown && exhibit(shown, state, scene),
    listed.length > 0 &&
      h(
        "ol.announcement-list",
        { tabindex: 0, "aria-label": _("Earlier moves") },
        listed.map(entry),
      ),
  );
}

function line(entry, scene) {
  const note = whisperNote(entry);
  return [note && [h("strong.whisper-note", {}, icon("eye"), note), " "], write(entry.text, scene)];
}

function content(entry, scene) {
  const shown = withoutLostPictures(entry.blocks ?? [], scene);
  return [h("p", {}, line(entry, scene)), blocks(shown, scene)];
}

function exhibit(shown, state, scene) {
  const close = () => {
    dismissExhibit(state);
    scene.redraw();
  };
  return h(
    "div.exhibit",
    { key: lineKey(shown), class: dismissed === JSON.stringify(shown) && "exhibit-dismissed" },
    content(shown, scene),
    h(
      "button.tappable.icon-button.announcement-button",
      { type: "button", "aria-label": _("Close"), onclick: close },
      icon("close"),
    ),
  );
}
