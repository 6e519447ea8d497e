// Numbers that players change, by a tap or by typing.

import { h } from "../../dom.js";
import { _ } from "../../i18n.js";
import { icon } from "../shapes.js";
import { say, write } from "../words.js";
import { actionButton } from "./menus.js";
import { send, step, unsent } from "./outbox.js";

export function steppers({ steppers }, scene) {
  const switched = steppers.some(({ move, marked }) => move != null || marked);
  const rows = steppers.map((each) => stepper(each, scene));
  return h(
    "div.steppers",
    { class: switched ? "steppers-listed" : rows.length > 1 && "steppers-many" },
    rows,
  );
}

function stepper({ label, value, key, caption, marked = false, move }, scene) {
  const name = say(label, scene);
  const words = [
    (move != null || marked) && h("span.stepper-mark", {}, icon("crown")),
    h("span", {}, write(label, scene), caption != null && h("small", {}, write(caption, scene))),
  ];
  const asSwitch = { class: "stepper-label", "aria-pressed": marked };
  return h(
    "div.stepper",
    { role: "group", "aria-label": name, "data-marked": marked },
    move == null
      ? h("p.stepper-label", {}, words)
      : actionButton({ move }, null, scene, asSwitch, words),
    scene.inputs?.some((input) => input.key === key)
      ? controls(key, name, value + unsent(key, scene))
      : h("strong.stepper-value", {}, value),
  );
}

function controls(key, name, value) {
  const button = (amount, label, shape) =>
    h(
      "button.tappable.icon-tile",
      { type: "button", "aria-label": label, onclick: () => step(key, amount) },
      icon(shape),
    );
  const onchange = ({ target }) => {
    const typed = /^\s*-?\d+\s*$/.test(target.value) ? Number(target.value) : value;
    target.value = value;
    step(key, typed - value);
    send();
  };
  return [
    button(-1, _("Less"), "minus"),
    h("input.stepper-value", {
      inputmode: "numeric",
      enterkeyhint: "done",
      maxlength: 6,
      "aria-label": name,
      liveValue: String(value),
      vars: { digits: String(value).length },
      onfocus: ({ target }) => target.select(),
      onchange,
    }),
    button(1, _("More"), "plus"),
  ];
}
