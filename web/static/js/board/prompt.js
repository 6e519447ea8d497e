// What a view asks or says. The element stays while its words change, so that they are read out.

import { h } from "../dom.js";
import { icon } from "./shapes.js";
import { say, write } from "./words.js";

/** Such a view says for itself what is going on, and needs no word of whose turn it is. */
export const hasPrompt = ({ view }) => view.some(({ kind }) => kind === "prompt");

export function prompt({ text, lead, style = "card" }, scene) {
  const dash = h("span", { "aria-hidden": true }, "\u00a0—");
  const pause = [dash, h("span.prompt-pause", {}, ","), " "];
  return h(
    `div.prompt.prompt-${style}`,
    // On a game's own clock prompts come and go, so the page reads them out.
    { tabindex: -1, "aria-live": scene.clock ? null : "polite", "aria-atomic": true },
    style === "aside" && icon("flag"),
    h(
      "p",
      { key: say(text, scene) },
      lead != null && h("span.prompt-lead", {}, write(lead, scene), pause),
      h("strong", {}, write(text, scene)),
    ),
  );
}

/** Call before drawing. If that takes away the focused button, the keyboard goes to the prompt. */
export function keepFocus() {
  const focused = document.activeElement;
  const board = focused?.closest(".board");
  queueMicrotask(() => {
    if (!board || focused.isConnected) return;
    const next = board.querySelector(".prompt, .picks-words") ?? board.querySelector(".banner");
    next?.focus({ preventScroll: true });
  });
}
