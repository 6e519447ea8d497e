// The list that someone who has scanned the room's code chooses from.

import { h } from "../dom.js";
import { optionList } from "../game_options.js";
import { _ } from "../i18n.js";
import { url } from "../page.js";
import { playerCount } from "../phrases.js";
import { freeSeats, tableNumbers, titleOf, wordsOf } from "../table_games.js";

let chosen = null;

/** The id of the offer that was chosen. If that has gone since, the server says so. */
export const chosenOffer = () => chosen;

export function forgetGoneOffer(offers) {
  if (!offers.some(({ id }) => id === chosen)) chosen = null;
}

/** `onChoice` is called when the choice changes. `anywhere` labels that of no offer. */
export function offerList(offers, anywhere, onChoice) {
  const choice = (id, ...content) => {
    const onchange = () => {
      chosen = id;
      onChoice();
    };
    const radio = h("input", { type: "radio", name: "offer", checked: id === chosen, onchange });
    return h("label.option.offer", { key: id ?? "any" }, radio, content);
  };
  return h(
    "fieldset.options.offers",
    { key: "offers" },
    h("legend", {}, _("What would you like to play?")),
    choice(null, h("strong", {}, anywhere)),
    offers.map((offer) => choice(offer.id, describe(offer, offers))),
  );
}

function describe(offer, offers) {
  const words = wordsOf(offer.version);
  const facts = [playerCount(offer.seats), offer.minutes && _("about {minutes} min", offer)];
  const hasTwin = offers.some((other) => other !== offer && other.game === offer.game);
  return [
    h(
      "span.offer-text",
      {},
      h("strong", {}, h("bdi", {}, titleOf(offer))),
      offer.name && h("bdi.offer-name", {}, offer.name),
      h("small", {}, facts.filter(Boolean).join(" · ")),
      h("small", {}, tableNumbers(offer.tables)),
      h(
        "span.tag",
        { class: !offer.free && "warn" },
        offer.free ? freeSeats(offer.free) : _("Full"),
      ),
    ),
    words?.cover && h("img", { src: url(`/versions/${offer.version}/cover.svg`), alt: "" }),
    offer.id === chosen &&
      h(
        "small.offer-more",
        {},
        h("span", { dir: "auto" }, words?.summary),
        !offer.free && h("span", {}, _("You would be the first of the next group.")),
      ),
    hasTwin && words && optionList(words.options, offer.options),
  ];
}
