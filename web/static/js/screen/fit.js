// Nothing on a big screen scrolls. What is in a frame takes the largest type at which it fits.

import { h } from "../dom.js";

const STEP = 0.94;
const MOST_STEPS = 40;
/** Type shrinks by up to this many steps more so that no word is broken. A longer word breaks. */
const STEPS_FOR_A_WORD = 7;
const TEXTS = ".tile-label, .prompt p, .banner-text, .typed";

const steps = new WeakMap();

/** A frame. Its style sheet gives it a size, the `--largest` type, and the `--narrowest` line in em. */
export const fitted = (name, ...content) =>
  h("div.frame", { key: name, class: name }, h("div.framed", {}, content));

export function fitAll() {
  for (const frame of document.querySelectorAll(".frame")) fit(frame);
}

/** It sets out from the last size, which is most often still the right one. */
function fit(frame) {
  const content = frame.firstElementChild;
  frame.style.setProperty("--frame-height", `${frame.clientHeight}px`);
  const fitsAt = (step) => {
    scale(frame, step);
    return content.offsetHeight <= frame.clientHeight && content.offsetWidth <= frame.clientWidth;
  };
  let step = steps.get(frame) ?? 0;
  while (step > 0 && fitsAt(step - 1)) step -= 1;
  while (!fitsAt(step) && step < MOST_STEPS) step += 1;
  steps.set(frame, step);
  keepWordsWhole(frame, step);
}

function keepWordsWhole(frame, step) {
  const texts = [...frame.querySelectorAll(TEXTS)];
  const wholeAt = (more) => {
    scale(frame, step + more);
    return texts.every((text) => text.scrollWidth <= text.clientWidth);
  };
  frame.classList.add("whole-words");
  const whole = [...Array(STEPS_FOR_A_WORD + 1).keys()].some(wholeAt);
  frame.classList.remove("whole-words");
  if (!whole) scale(frame, step);
}

const scale = (frame, step) => frame.style.setProperty("--fit", STEP ** step);

addEventListener("resize", fitAll);
// A picture has no size until it has come.
document.addEventListener("load", fitAll, true);
