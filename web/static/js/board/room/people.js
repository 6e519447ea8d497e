// Seats by their names: who has answered, who is out, whom to vote for.

import { h } from "../../dom.js";
import { _ } from "../../i18n.js";
import { isSent, isTarget, moveButton } from "../moves.js";
import { pictureUrl } from "../pictures.js";
import { disc, icon } from "../shapes.js";
import { write } from "../words.js";
import { voters } from "./voters.js";

/** With more people than these, each is drawn smaller. */
const SIZES = { few: 6, some: 20 };

const markText = (mark) => ({ done: _("done"), chosen: _("your choice"), out: _("out") })[mark];

const isMoreThanAName = (person) => isTarget(person) || person.caption != null || person.seats;

export function people({ people }, scene) {
  const size = Object.keys(SIZES).find((each) => people.length <= SIZES[each]) ?? "many";
  // On a player's phone, nobody moves as votes come in or once they can no longer be tapped.
  const look = scene.you !== null && people.some(isMoreThanAName) && "people-grid";
  const entries = people.map((each) => h("li", { key: each.seat }, person(each, scene)));
  return h(`ul.people.people-${size}`, { class: look }, entries);
}

function person(part, scene) {
  const { seat, caption, seats = [], image } = part;
  const mark = isSent(part, scene) ? "chosen" : part.mark;
  const props = { class: seat === scene.you ? "person person-you" : "person", "data-mark": mark };
  const content = [
    h(
      "span.person-face",
      {},
      image ? h("img", { src: pictureUrl(image, "small", scene), alt: "" }) : disc(seat),
      mark && h("span.person-mark", { key: mark }, icon(mark === "out" ? "close" : "tick")),
    ),
    h(
      "span.person-words",
      {},
      h("bdi.person-name", {}, scene.nameOf(seat)),
      seat === scene.you && h("span.for-the-ear", {}, `, ${_("you")}`),
      mark && h("span.for-the-ear", {}, `, ${markText(mark)}`),
      caption != null && h("span.person-caption", {}, write(caption, scene)),
    ),
    seats.length > 0 && [
      h("span.person-count", { key: seats.length }, seats.length),
      voters(seats, scene),
    ],
  ];
  return isTarget(part) ? moveButton(part, scene, props, content) : h("div", props, content);
}
