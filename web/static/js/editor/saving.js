// The bar that saves a version, and what is said when the server will not take it.

import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { page } from "../page.js";
import { draft, isChanged, mistakes, mistakesIn } from "./draft.js";
import { textProps } from "./settings.js";

/** `sent` is the share that has gone to the server, or null while nothing is on its way. */
export function saveBar(sent, actions) {
  if (sent !== null) {
    const percent = Math.floor(100 * sent);
    const doing = sent < 1 ? _("Sending… {percent}%", { percent }) : _("Reading the files…");
    const props = { "aria-label": doing, value: sent < 1 ? sent : null };
    return h("div.row", {}, h("strong", {}, doing), h("progress", props));
  }
  if (!isChanged()) return null;
  const onsubmit = (event) => {
    event.preventDefault();
    return actions.save();
  };
  const [name, label] = page.game ? ["note", _("What has changed?")] : ["title", _("Title")];
  const field = { ...textProps(name, actions), required: !page.game, autocomplete: "off" };
  return h(
    "form.row",
    { onsubmit },
    h("label.field", {}, label, h("input", field)),
    h("button.button", { type: "button", onclick: actions.discard }, _("Discard")),
    h("button.button.primary", {}, page.game ? _("Save a new version") : _("Make the game")),
  );
}

export function trouble({ save, saveOver, editRow }) {
  const { refusal } = draft;
  if (!refusal || refusal.mistakes?.length === 0) return null;
  const notice = (...content) => h("div.notice.danger", {}, content);
  const button = (label, onclick) => h("button.button.small", { onclick }, label);
  if (refusal.code === "not_ready") {
    const anyway = button(_("Save mine over it"), saveOver);
    const look = h("a.button.small", { href: location.href, target: "_blank" }, _("Have a look"));
    return notice(h("p", {}, refusal.message), h("div.row", {}, look, anyway));
  }
  const all = mistakes();
  const isMarked = ({ row }) => refusal.sheet?.rows[row] && mistakesIn(row).length > 0;
  if (all.length === 0 || !all.every(isMarked)) return notice(h("p.refusal", {}, refusal.message));
  const without = () => save({ missing_pictures: "skip" });
  return notice(
    h(
      "p",
      {},
      ngettext(
        "{count} mistake is marked below.",
        "{count} mistakes are marked below.",
        all.length,
      ),
    ),
    h(
      "div.row",
      {},
      button(_("Fix the first"), () => editRow(all[0].row)),
      all.every((each) => each.missing_picture) &&
        button(_("Save without those pictures"), without),
    ),
  );
}
