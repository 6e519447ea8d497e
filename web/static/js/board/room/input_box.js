// The field for a move that is typed.

import { h } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { serverTime } from "../../page.js";
import { say, withTypedById, write } from "../words.js";
import { draftFor, dropDraftsUnlessOf, keepDraft } from "./drafts.js";
import { readNumber, writeNumber } from "./numbers.js";

/** A text that may be longer than this gets a field of several lines. */
const ONE_LINE = 30;
/** What is typed is sent this many seconds before the clock runs out, with a warning from earlier. */
const LAST_CALL = { send: 1, warn: 10 };
const ENTER = ["insertLineBreak", "insertParagraph"];

/** `{ question, words }`: why the last try would not do. It stays until the text is changed. */
let objection = null;
let lastTypedIn = null;
let lastCall = null;
let sentInTime = null;

/** Call with each new view. Returns a box for each input that the view gives no place. */
export function startTyping(scene) {
  dropDraftsUnlessOf(scene.turn);
  clearTimeout(lastCall);
  const boxes = scene.blocks.flatMap((it) => (it.kind === "inputbox" ? it : (it.steppers ?? [])));
  const isPlaced = ({ kind, key }) => kind === "picks" || boxes.some((it) => it.key === key);
  return scene.inputs
    .filter((each) => !isPlaced(each))
    .map(({ key }) => ({ kind: "inputbox", key }));
}

export function inputBox(box, scene) {
  const input = scene.inputs?.find(({ key }) => key === box.key);
  if (!input) return null;
  const question = questionOf(box, scene);
  const text = draftFor(question);
  const objected = objection?.question === question;
  const id = `typed-${scene.inputs.indexOf(input)}`;

  const send = async () => {
    if (scene.busy) return;
    const { value, fault } = read(draftFor(question), input);
    objection = null;
    const refusal = fault ? { message: fault } : await scene.play({ [box.key]: value });
    if (refusal) objection = { question, words: refusal.words, message: refusal.message };
    scene.redraw();
  };
  const submit = (event) => {
    event.preventDefault();
    return send();
  };
  const oninput = ({ target }) => {
    keepDraft(scene.turn, question, target.value);
    [objection, lastTypedIn] = [null, question];
    scene.redraw();
  };

  const isLatest = scene.inputs.length === 1 || lastTypedIn === question;
  const due = scene.endsAt && isLatest && !objected && !scene.busy && !read(text, input).fault;
  const left = due ? scene.endsAt - serverTime() : 0;
  const sendInTime = () => {
    sentInTime = question;
    send();
  };
  if (left > 0 && sentInTime !== question) {
    lastCall = setTimeout(sendInTime, (left - LAST_CALL.send) * 1000);
  }
  const warning = left > 0 && left <= LAST_CALL.warn && _("It is sent when the time runs out.");

  const { tag, ...keyboard } = fieldFor(input);
  return h(
    "form.input-box",
    { novalidate: true, onsubmit: submit },
    h("label", { for: id }, box.label == null ? defaultLabel(input) : write(box.label, scene)),
    h(`${tag}.typed-field`, {
      ...keyboard,
      id,
      key: "field",
      dir: "auto",
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: box.hint == null ? null : say(box.hint, scene),
      "aria-invalid": objected,
      "aria-describedby": `${id}-objection ${id}-bounds`,
      liveValue: text,
      oninput,
      // Unlike a key press, this is never the Enter that confirms a word in an input method.
      onbeforeinput: (event) => {
        if (ENTER.includes(event.inputType)) submit(event);
      },
      onfocus: showAboveKeyboard,
    }),
    h(
      "p.input-notes",
      {},
      h(
        "span.input-objection",
        { id: `${id}-objection`, role: "alert" },
        objected && objectionText(scene),
      ),
      warning && h("span.input-warning", { key: "warning" }, warning),
      bounds(text, input, `${id}-bounds`),
    ),
    h(
      "button.tappable.board-button.input-send",
      {
        type: "submit",
        "aria-disabled": Boolean(scene.busy),
        "data-meaning": question,
        // The field keeps the focus, or the keyboard would close and move this from under the finger.
        onmousedown: (event) => event.preventDefault(),
      },
      box.action == null ? _("Send") : write(box.action, scene),
    ),
  );
}

/** What a box asks, as a text that is the same in every language and from update to update. */
function questionOf({ key, label }, { turn, blocks }) {
  const prompts = blocks.filter(({ kind }) => kind === "prompt").map(({ text }) => text);
  const lasting = (name, value) => (name === "count" ? null : withTypedById(name, value));
  return JSON.stringify([turn, key, label, prompts], lasting);
}

const defaultLabel = ({ kind }) => (kind === "number" ? _("Your number") : _("Your answer"));

const objectionText = (scene) =>
  objection.words == null ? objection.message : write(objection.words, scene);

function fieldFor({ kind, max_length: longest, low, decimals }) {
  if (kind === "text") return longest > ONE_LINE ? { tag: "textarea", rows: 3 } : { tag: "input" };
  // An iPhone's number pads have no minus.
  const inputmode = low < 0 ? "text" : decimals ? "decimal" : "numeric";
  return { tag: "input", inputmode, class: "typed-number", spellcheck: "false" };
}

/** As the server counts: in code points, and without stray spaces. */
const lengthOf = (text) => [...text.trim().replace(/\s+/g, " ")].length;

const rangeOf = ({ low, high }) => ({ low: writeNumber(low), high: writeNumber(high) });

/** The `value` to send, or the `fault` that the server would find with it. */
function read(text, input) {
  if (input.kind === "text") {
    const { max_length: limit } = input;
    if (lengthOf(text) === 0) return { fault: _("Type something first.") };
    if (lengthOf(text) <= limit) return { value: text };
    return { fault: _("That is too long. The limit is {limit}.", { limit }) };
  }
  const value = readNumber(text, input);
  if (!(value >= input.low && value <= input.high)) {
    return { fault: _("Type a number from {low} to {high}.", rangeOf(input)) };
  }
  return input.decimals || Number.isInteger(value)
    ? { value }
    : { fault: _("Type a whole number.") };
}

function bounds(text, input, id) {
  const note = (words, look) => h("span.input-bounds", { id, key: "bounds", class: look }, words);
  if (input.kind === "number") return note(_("From {low} to {high}", rangeOf(input)));
  const left = input.max_length - lengthOf(text);
  if (left >= 0) return note(ngettext("{count} character left", "{count} characters left", left));
  const over = ngettext("{count} character too many", "{count} characters too many", -left);
  return note(over, "input-over");
}

function showAboveKeyboard() {
  document.activeElement?.closest(".input-box")?.scrollIntoView({ block: "nearest" });
}

// A phone's keyboard comes up only after the focus, and takes its room from the visual viewport.
window.visualViewport?.addEventListener("resize", showAboveKeyboard);
