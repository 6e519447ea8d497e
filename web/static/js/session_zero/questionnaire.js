// Session zero in the lobby: the form, then the wait for the others, then the pact.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { showRefusal, toast } from "../notices.js";
import { page } from "../page.js";
import { send } from "../socket.js";
import { endDraft, loadDraft, saveDraft } from "./drafts.js";
import { answerTo, faultIn, field } from "./fields.js";
import { pactPanel } from "./pact.js";
import { answeredText } from "./words.js";

const answers = loadDraft();
const errors = new Map();
let editing = false;
let sending = false;

/** Call with each snapshot, before it is drawn. */
export function noteSessionZero(before, state) {
  if (!state.questionnaire || state.you === null) {
    answers.clear();
    endDraft(state.reason === "moved" && state.next);
  }
  if (!before?.questionnaire) return;
  const asked = ({ questionnaire }) => JSON.stringify(questionnaire.questions);
  if (state.phase === "playing" && state.pact && !state.pact.tally) {
    toast(_("Fewer than two people answered, so there is no pact."));
  } else if (state.questionnaire && state.you !== null && asked(before) !== asked(state)) {
    toast(_("The questions have changed. Have another look."));
    errors.clear();
    editing = true;
  }
}

export function sessionZero({ questionnaire, pact, you }, { redraw }) {
  if (pact?.tally) return pactPanel(pact);
  if (!questionnaire) return null;
  const filling = you !== null && (editing || !questionnaire.answered);
  const edit = () => {
    editing = true;
    redraw();
    document.querySelector(".question :is(input, textarea)").focus();
  };
  return h(
    "section.session-zero.panel.stack",
    { key: "questionnaire" },
    h(
      "header",
      {},
      h("h3", { id: "session-zero", tabindex: -1 }, _("Session zero")),
      h("p.quiet", { role: "status" }, answeredText(pact.respondents, questionnaire.missing)),
    ),
    filling && form(questionnaire.questions, redraw),
    !filling &&
      you !== null && [
        h("p", {}, _("Your answers are in. Everyone sees the pact at the same moment.")),
        h("button.button", { onclick: edit }, _("Change my answers")),
      ],
  );
}

function form(questions, redraw) {
  const change = (key, answer) => {
    answers.set(key, answer);
    errors.delete(key);
    saveDraft(answers);
    redraw();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (!sending) submit(questions, redraw);
  };
  return h(
    "form.stack.questions",
    { onsubmit, autocomplete: "off" },
    h(
      "p.notice",
      {},
      _(
        "Your answers are pooled into a pact, with no names. In a very small group, people may still guess who said what.",
      ),
    ),
    questions.map((question) => field(question, { name: "answer", answers, errors, change })),
    h("button.button.primary.large", { "aria-busy": sending }, _("Send my answers")),
  );
}

async function submit(questions, redraw) {
  const given = {};
  errors.clear();
  for (const question of questions) {
    const answer = answerTo(question, answers);
    const fault = faultIn(question, answer);
    if (fault) errors.set(question.key, fault);
    if (question.kind === "text") given[question.key] = answer.trim();
    else given[question.key] = question.kind === "choice" ? (answer[0] ?? null) : answer;
  }
  if (errors.size === 0) {
    sending = true;
    redraw();
    await deliver(given);
    sending = false;
  }
  redraw();
  const faulty = document.querySelector(".question.faulty");
  (faulty?.querySelector("input, textarea") ?? document.getElementById("session-zero"))?.focus();
  faulty?.scrollIntoView({ block: "center" });
}

async function deliver(given) {
  try {
    await send("answer", { group: page.group, answers: given });
    editing = false;
  } catch (refusal) {
    const stillAsked = document.getElementById(`answer-${refusal.question}`);
    if (stillAsked) errors.set(refusal.question, refusal.message);
    else showRefusal(refusal);
  }
}
