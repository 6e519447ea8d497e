// The news of the moment, and a picture by itself.

import { h } from "../../dom.js";
import { pictureUrl } from "../pictures.js";
import { say, write } from "../words.js";

/** A text of more letters than this is drawn smaller. */
const SHORT = 36;

export function banner({ text, caption, tone = "plain", image }, scene) {
  const said = say(text, scene);
  return h(
    `div.banner.banner-${tone}`,
    // Other news is another element, so that it makes its own entrance.
    { key: `${tone} ${said}`, class: said.length > SHORT && "banner-long", tabindex: -1 },
    image && h("img", { src: pictureUrl(image, "large", scene), alt: "" }),
    h(
      "div.banner-words",
      {},
      h("p.banner-text", {}, write(text, scene)),
      caption != null && h("p.banner-caption", {}, write(caption, scene)),
    ),
  );
}

export function image({ image, text }, scene) {
  // Its words stand in for a picture that does not load.
  if (!image) return h("p.text-quiet", {}, write(text, scene));
  const src = pictureUrl(image, "large", scene);
  return h("img.board-image", { key: image, src, alt: say(text, scene) });
}
