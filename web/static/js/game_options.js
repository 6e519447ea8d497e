// A game's options, as those who set them and those who play by them see them.

import { h } from "./dom.js";
import { _, lookup } from "./i18n.js";
import { page } from "./page.js";

// On a page of several games the labels come translated.
const inGameWords = (label) => lookup(page.catalogue ?? {}, label);

/** Each value of an option, with its label. */
function choices({ values }) {
  if (values) return Object.entries(values).map(([value, label]) => [value, inGameWords(label)]);
  return [
    [false, _("No")],
    [true, _("Yes")],
  ];
}

/** The values in force. */
export function optionList(offered, chosen) {
  const rows = Object.entries(offered).map(([key, option]) => {
    const [, label] = choices(option).find(([value]) => value === chosen[key]) ?? [];
    return label && h("div", {}, h("dt", {}, inGameWords(option.label)), h("dd", {}, label));
  });
  return rows.some(Boolean) && h("dl.option-list", { key: "options" }, rows);
}

/** A field for each option. `change` is given `{ key: value }`, and resolves to whether it held. */
export function optionFields(offered, chosen, change) {
  return Object.entries(offered).map(([key, option]) => {
    const all = choices(option);
    const onchange = async ({ target }) => {
      if (!(await change({ [key]: all[target.selectedIndex][0] }))) target.value = chosen[key];
    };
    const drawn = all.map(([value, label]) =>
      h("option", { key: value, value: String(value), selected: value === chosen[key] }, label),
    );
    return h("label.field", { key }, inGameWords(option.label), h("select", { onchange }, drawn));
  });
}
