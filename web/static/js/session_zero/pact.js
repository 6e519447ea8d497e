// A sealed pact: bars for the choices, and lists for the texts.

import { dialogButtons, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { icon } from "../icons.js";
import { page, url } from "../page.js";
import { labelOf, promptOf } from "./words.js";

export function pactView({ respondents, questions, tally, texts }) {
  const part = (question) =>
    h(
      "section",
      {},
      h("h3", { dir: "auto" }, promptOf(question)),
      question.kind === "text"
        ? textList(texts[question.key])
        : bars(question, tally[question.key], respondents),
    );
  const pooled = ngettext(
    "The answers of {count} person, with no names.",
    "The answers of {count} people, with no names.",
    respondents,
  );
  return h("div.pact", {}, h("p.quiet", {}, pooled), questions.map(part));
}

function bars(question, counts, respondents) {
  const bar = (option) => {
    const count = counts[option.key];
    return h(
      "li",
      { class: count === 0 && "quiet" },
      h("bdi", {}, labelOf(question, option)),
      h("strong", {}, count),
      h("span.pact-bar", { vars: { share: count / respondents } }),
    );
  };
  return h("ul.pact-bars", {}, question.options.map(bar));
}

function textList(texts) {
  if (texts.length === 0) return h("p.quiet", {}, _("Nobody wrote anything."));
  const items = texts.map((text) => h("li", { dir: "auto" }, text));
  return h("ul.pact-texts", {}, items);
}

// In a tab of its own, so that the player is not away from the match meanwhile.
const printLink = () =>
  h(
    "a.button.small",
    { href: url(`/g/${page.group}/pact`), target: "_blank" },
    icon("print"),
    _("Print"),
  );

export function pactPanel(pact) {
  return h(
    "section.session-zero.panel.stack",
    { key: "pact" },
    h("header.row.spread", {}, h("h2", {}, _("The pact")), printLink()),
    pactView(pact),
  );
}

/** What a player gets before the board. */
export function pactFirst({ pact }, { goOn, leaveMatch }) {
  return h(
    "section.lobby.stack",
    { key: "pact-first" },
    h("h2", {}, _("Before you play")),
    h("p", {}, _("Read what your group has said. If it is not for you, you are free to leave.")),
    pactPanel(pact),
    h(
      "div.pact-actions",
      {},
      h("button.button.plain", { onclick: leaveMatch }, _("Leave")),
      h("button.button.gold.large", { onclick: goOn }, _("Go on")),
    ),
  );
}

/** For the bar above a match. */
export function pactButton({ pact, phase, reading }) {
  const show = () =>
    openDialog(_("The pact"), (close) => [
      pactView(pact),
      h("div.row.spread.pact-buttons", {}, printLink(), dialogButtons(close)),
    ]);
  const offered = pact?.tally && phase !== "waiting" && !reading;
  return offered && h("button.bar-button", { key: "pact", onclick: show }, _("Pact"));
}
