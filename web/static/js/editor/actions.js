// All that the designer can do to the draft.

import { confirmed } from "../dialogs.js";
import { _ } from "../i18n.js";
import { toast } from "../notices.js";
import { page, url } from "../page.js";
import { goTo } from "../taps.js";
import { change, current, discard, draft, forgetMistakes, mistakesIn } from "./draft.js";
import { editRow } from "./row_dialog.js";
import { send } from "./sending.js";
import { asFile, blankSheet, nextRow, withColumn, withRow } from "./sheet.js";

const SHEET_FILE = page.kind === "cards" ? "cards.csv" : "questions.csv";

/** Within a folder, or as plain text, it may be something else. The server tells which. */
const isSheet = ([name]) =>
  page.kind !== "code" &&
  !/\/|\.txt$/i.test(name) &&
  page.sheet_suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));

const titleFrom = (name) =>
  name
    .replace(/\/.*|\.\w+$/, "")
    .replace(/[-_]+/g, " ")
    .slice(0, page.limits.title);

/** `show` has `all()`, `bar()`, `progress(sent)` and `trouble()`. */
export function editorActions(show) {
  let isSending = false;

  async function sending(path, fields, files) {
    isSending = true;
    show.progress(0);
    const answer = await send(path, fields, files, show.progress);
    isSending = false;
    show.progress(null);
    return answer;
  }

  function set(name, value) {
    change(name, value);
    show.all();
  }

  function refuse(refusal) {
    draft.refusal = refusal;
    show.all();
    show.trouble();
  }

  async function take(arrived) {
    if (isSending) return toast(_("Wait until this upload is done."));
    if (arrived.length === 0) return;
    const sheets = arrived.filter(isSheet);
    const [[first]] = [...sheets, ...arrived];
    if (!page.game && !current("title") && first !== "pasted.tsv")
      change("title", titleFrom(first));
    for (const each of arrived) if (!isSheet(each)) draft.files.set(...each);
    // A picture that was missing may have come.
    if (draft.refusal?.mistakes) {
      draft.refusal.mistakes = draft.refusal.mistakes.filter((each) => !each.missing_picture);
    }
    show.all();
    if (sheets.length === 0) return;
    const { reply } = await sending("/sheets", { kind: page.kind }, sheets);
    if (reply.sheet) change("sheet", reply.sheet);
    refuse(reply);
  }

  function leaveOut(names) {
    for (const name of names) draft.files.delete(name);
    if (!draft.changes.sheet) draft.refusal = null;
    show.all();
  }

  async function edit(before, row, column) {
    const sheet = withColumn(before, "image");
    const answer = await editRow(sheet, row, mistakesIn(row), column);
    if (!answer || isSending) return;
    if (answer.picture) draft.files.set(...answer.picture);
    forgetMistakes(row);
    set("sheet", withRow(sheet, row, answer.texts));
  }

  async function save(more = {}) {
    const { sheet, setup, ...texts } = draft.changes;
    const counters = setup?.counters.filter(({ name }) => name.trim());
    const fields = {
      ...texts,
      setup: setup && { ...setup, counters },
      after: draft.after,
      ...more,
    };
    const files = [...draft.files];
    if (sheet) files.push([SHEET_FILE, asFile(sheet, SHEET_FILE)]);
    const path = page.game ? `/games/${page.game}/versions` : "/games";
    const { ok, reply } = await sending(path, { kind: page.kind, ...fields }, files);
    if (!ok) {
      // Its rows are numbered anew, and the mistakes go by those numbers.
      if (sheet && reply.sheet) change("sheet", reply.sheet);
      return refuse(reply);
    }
    discard();
    if (reply.version !== page.version) return goTo(url(`/games/${reply.game}/edit`));
    show.all();
    toast(_("That is the same as this version."));
  }

  return {
    set,
    take,
    leaveOut,
    save,
    saveOver() {
      draft.after = null;
      return save();
    },
    type(name, text) {
      change(name, text);
      show.bar();
    },
    editRow: (row, column) => edit(current("sheet"), row, column),
    addRow() {
      const sheet = current("sheet") ?? blankSheet(page.kind);
      return edit(sheet, nextRow(sheet));
    },
    addColumn: (heading) => set("sheet", withColumn(current("sheet"), heading)),
    async discard() {
      const consequence = _("All that you have changed since the last save is lost.");
      if (!(await confirmed(_("Discard the changes?"), consequence, _("Discard")))) return;
      discard();
      show.all();
    },
  };
}
