// The forms for all that is not in the sheet: the rules, the summary, and how a table is laid.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { icon } from "../icons.js";
import { page } from "../page.js";
import { current } from "./draft.js";
import { copiesIn, decksOf } from "./sheet.js";

const PLAYERS = [2, 3, 4, 5, 6, 7, 8];
const MOST_IN_HAND = 30;
const MOST_COUNTERS = 8;
const COUNTER_BOUND = 9999;

const form = (...fields) =>
  h("fieldset.panel.stack.settings", { disabled: !page.editable }, fields);

/** The props of a field for one of the draft's texts. */
export const textProps = (name, { type }) => ({
  name,
  dir: "auto",
  maxlength: page.limits[name],
  liveValue: current(name),
  oninput: ({ target }) => type(name, target.value),
});

export const rules = (actions) =>
  form(
    h(
      "label.field",
      {},
      _("Rules"),
      h(
        "small",
        {},
        _(
          "Players can open them at any time. Begin a line with # for a heading, or with - for a list.",
        ),
      ),
      h("textarea", { ...textProps("rules", actions), rows: 18 }),
    ),
  );

export const settings = (actions) =>
  form(
    page.game && h("label.field", {}, _("Title"), h("input", textProps("title", actions))),
    h("label.field", {}, _("In one sentence"), h("input", textProps("summary", actions))),
    page.kind === "cards" && table(actions),
  );

function table({ set }) {
  const setup = current("setup");
  const update = (changed) => set("setup", { ...current("setup"), ...changed });
  const players = (label, name, other) => {
    const onchange = ({ target }) => update({ [name]: +target.value, ...other(+target.value) });
    const option = (count) => h("option", { selected: count === setup[name] }, count);
    return h("label.field", {}, label, h("select", { onchange }, PLAYERS.map(option)));
  };
  const counters = (change) => update({ counters: change(current("setup").counters) });
  const add = () => counters((all) => [...all, { name: all.length ? "" : _("Points"), start: 0 }]);
  return [
    h(
      "div.row.top",
      {},
      players(_("Fewest players"), "fewest", (count) => ({ most: Math.max(count, setup.most) })),
      players(_("Most players"), "most", (count) => ({ fewest: Math.min(count, setup.fewest) })),
      number(_("Opening hand"), setup.hand, 0, MOST_IN_HAND, (hand) => update({ hand })),
    ),
    h("small", {}, _("Hands are dealt from the first deck in the sheet.")),
    shortage(setup),
    h(
      "div",
      {},
      h("h2", {}, _("Counters")),
      h(
        "small",
        {},
        _(
          "For points, coins, life or the round. The first that each player has fills in the final scores.",
        ),
      ),
    ),
    setup.counters.map((each, index) => counter(each, index, counters)),
    setup.counters.length < MOST_COUNTERS &&
      h("div.row", {}, h("button.button", { type: "button", onclick: add }, _("Add a counter"))),
  ];
}

function shortage({ hand, most }) {
  const sheet = current("sheet");
  const sizes = decksOf(sheet).map(({ rows }) => copiesIn(sheet, rows));
  const cards = sizes.find(Boolean) ?? 0;
  if (cards >= hand * most) return null;
  const values = { most, needed: hand * most, cards };
  const text = _(
    "With {most} players some hands will be short. Cards needed: {needed}. In that deck: {cards}.",
    values,
  );
  return h("p.notice.warn", {}, text);
}

function counter({ name, start, shared }, index, counters) {
  const update = (changed) =>
    counters((all) => all.map((each, place) => (place === index ? { ...each, ...changed } : each)));
  const remove = () => counters((all) => all.filter((_each, place) => place !== index));
  const named = {
    maxlength: 30,
    liveValue: name,
    oninput: ({ target }) => update({ name: target.value }),
  };
  const sharing = {
    type: "checkbox",
    checked: shared,
    onchange: ({ target }) => update({ shared: target.checked }),
  };
  return h(
    "div.row.counter",
    {},
    h("label.field", {}, _("Counter"), h("input", named)),
    number(_("Starts at"), start, -COUNTER_BOUND, COUNTER_BOUND, (start) => update({ start })),
    h("label.option", {}, h("input", sharing), _("One for the whole table")),
    h(
      "button.button.plain",
      { type: "button", "aria-label": _("Remove"), onclick: remove },
      icon("close"),
    ),
  );
}

function number(label, value, min, max, set) {
  const onchange = ({ target }) => {
    target.value = Math.min(max, Math.max(min, Math.round(target.valueAsNumber) || 0));
    set(target.valueAsNumber);
  };
  const props = { type: "number", min, max, liveValue: String(value), onchange };
  return h("label.field", {}, label, h("input", props));
}
