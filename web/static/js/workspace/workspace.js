// The workspace: every screen of one match side by side, in `game dev` or in a trial on a server.

import { h, render } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { toast } from "../notices.js";
import { page } from "../page.js";
import { connect, send } from "./connection.js";
import { controls } from "./controls.js";
import { feedFrames } from "./feeding.js";
import { record } from "./history.js";
import { bigScreenSwitch, fitScreens, screens, switcher } from "./screens.js";
import { trouble } from "./trouble.js";

const part = (id) => document.getElementById(id);

let shown = null;
/** The match of a trial that has lost its socket, and so is gone. */
let lost = null;

function draw() {
  const { title, match, code } = shown;
  document.title = `${title} · Tableside`;
  render(part("title"), title);
  render(part("controls"), controls(match), bigScreenSwitch(match, draw));
  render(part("trouble"), trouble(shown));
  render(part("screens"), screens(match));
  render(part("switcher"), switcher(match, draw));
  if (code) render(part("record"), record(shown));
  part("screens").toggleAttribute("inert", !match.running);
  fitScreens(part("screens"));
}

function update(next) {
  if (shown?.code && next.code.loads !== shown.code.loads && !next.fault) {
    toast(reloadedText(next.match));
  }
  if (lost) startAnew(lost, next.match);
  shown = next;
  draw();
  feedFrames(next);
}

function dropped() {
  if (page.trial) lost = shown?.match;
}

function startAnew({ names, played }, match) {
  lost = null;
  if (played) toast(_("The connection was lost, so this is a new match."), { stay: true });
  if (names.length !== match.names.length) send("deal", { seats: names.length });
}

function ended({ message }) {
  const onclick = () => location.reload();
  const again = h("button.button.primary", { onclick }, _("Start anew"));
  render(part("trouble"), h("div.notice.warn.row.spread", {}, h("p", {}, message), again));
  render(part("controls"));
  part("screens").toggleAttribute("inert", true);
}

function reloadedText({ played }) {
  if (!played) return _("Reloaded.");
  return ngettext(
    "Reloaded, and played {count} move again.",
    "Reloaded, and played {count} moves again.",
    played,
  );
}

new ResizeObserver(() => fitScreens(part("screens"))).observe(part("screens"));
part("more").disabled = false;
part("more").addEventListener("click", ({ currentTarget: button }) => {
  button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true");
});
connect({ update, dropped, ended });
