// The page on which a game is made from files, and changed.

import "../api_forms.js";
import { h, render } from "../dom.js";
import { editorActions } from "../editor/actions.js";
import { current, draft } from "../editor/draft.js";
import { onArrival } from "../editor/dropping.js";
import { gallery } from "../editor/gallery.js";
import { grid } from "../editor/grid.js";
import { saveBar, trouble } from "../editor/saving.js";
import { rules, settings } from "../editor/settings.js";
import { sources } from "../editor/sources.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";

const TABS = [
  [page.kind === "cards" ? _("Cards") : _("Questions"), gallery],
  [_("Sheet"), grid],
  [_("Rules"), rules],
  [_("Setup"), settings],
];

const part = (id) => document.getElementById(id);
let open = gallery;
let sent = null;

const show = {
  all() {
    const hasSheet = Boolean(current("sheet"));
    render(part("sources"), page.editable && sources(actions));
    render(part("trouble"), trouble(actions));
    render(part("tabs"), hasSheet && h("div.tabs", {}, TABS.map(tab)));
    render(part("work"), hasSheet && h("div.stack", { key: open.name }, open(actions)));
    show.bar();
  },
  bar: () => render(part("saving"), saveBar(sent, actions)),
  progress(share) {
    sent = share;
    // What was typed now would not be in the upload, and would be lost with the draft.
    for (const id of ["sources", "trouble", "work"])
      part(id).toggleAttribute("inert", sent !== null);
    show.bar();
  },
  trouble: () => part("trouble").firstChild?.scrollIntoView({ block: "center" }),
};
const actions = editorActions(show);

function tab([label, content]) {
  const onclick = () => {
    open = content;
    show.all();
  };
  return h("button", { "aria-pressed": open === content, onclick }, label);
}

if (page.editable) onArrival(actions.take);
addEventListener("beforeunload", (event) => {
  if (draft.files.size > 0) event.preventDefault();
});
show.all();
