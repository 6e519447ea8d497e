// A move in several taps. The legal moves that are lists are narrowed as their items are picked.

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { moveButton } from "./moves.js";
import { icon } from "./shapes.js";
import { say, write } from "./words.js";

/** What has been picked so far, each as `{ pick, twin, name }`. */
let chosen = [];
let latest = null;

const isPick = (item) => typeof item === "string" || Number.isInteger(item);

/** The picking in a view, for `scene.picking`, or null if the view has no `Picks`. */
export function startPicking(scene) {
  const block = scene.blocks.find(({ kind }) => kind === "picks");
  latest = block ? new Picking(block, scene) : null;
  chosen = latest?.stillPossible(chosen) ?? [];
  return latest;
}

class Picking {
  constructor({ prompts, any_order: anyOrder, action }, scene) {
    Object.assign(this, { prompts, anyOrder, action, scene, narrowed: new WeakMap() });
    this.moves = [...scene.legal.values()].filter((move) => move.every?.(isPick));
    // Two cards or dice with one pick are two things. Other parts that share one are one target.
    this.loose = scene.blocks.flatMap(({ cards, dice, layout }) =>
      layout === "pile" ? cards.slice(-1) : (cards ?? dice ?? []),
    );
  }

  /** The moves that these picks can still become, each with the items that it lacks. */
  narrow(picks) {
    if (!this.narrowed.has(picks)) {
      const take = (left, { pick }) =>
        left.flatMap(({ move, lacks }) => {
          const at = lacks.indexOf(pick);
          const fits = this.anyOrder ? at >= 0 : at === 0;
          return fits ? [{ move, lacks: lacks.filter((_item, index) => index !== at) }] : [];
        });
      const all = this.moves.map((move) => ({ move, lacks: move }));
      const left = picks.reduce(take, all);
      const next = left.flatMap(({ lacks }) => (this.anyOrder ? lacks : lacks.slice(0, 1)));
      const whole = left.find(({ lacks }) => lacks.length === 0)?.move;
      this.narrowed.set(picks, { possible: left.length > 0, next: new Set(next), whole });
    }
    return this.narrowed.get(picks);
  }

  stillPossible(picks) {
    const lost = picks.findIndex((_each, at) => !this.narrow(picks.slice(0, at + 1)).possible);
    return lost < 0 ? picks : this.stillPossible(this.without(picks, lost));
  }

  /** In a fixed order, what was picked later goes too. */
  without(picks, index) {
    return picks.filter((_each, at) => (this.anyOrder ? at !== index : at < index));
  }

  get begun() {
    return chosen.length > 0;
  }

  /** What is asked next, if anything more can be picked. */
  get prompt() {
    if (this.narrow(chosen).next.size === 0) return null;
    return this.prompts[Math.min(chosen.length, this.prompts.length - 1)];
  }

  twinsOf(part) {
    return this.loose.includes(part) ? this.loose.filter(({ pick }) => pick === part.pick) : [part];
  }

  placeOf(part) {
    const twin = this.twinsOf(part).indexOf(part);
    return chosen.map((each) => each.pick === part.pick && each.twin === twin).lastIndexOf(true);
  }

  /** What a tap on a part would do to the choice, as in `offerOf`. */
  offer(part, name) {
    const { pick } = part;
    const [place, twins] = [this.placeOf(part), this.twinsOf(part)];
    const twin = twins.indexOf(part);
    const meaning = JSON.stringify([this.scene.turn, chosen.length, pick, twin]);
    // A move may name one thing twice, as a round trip does.
    const free = place < 0 || twins.every((each) => this.placeOf(each) >= 0);
    if (free && this.narrow(chosen).next.has(pick)) {
      const act = () => this.add({ pick, twin, name });
      return { key: JSON.stringify(pick), meaning, chosen: place >= 0, act };
    }
    if (place < 0) return null;
    return { meaning, chosen: true, act: () => this.change(this.without(chosen, place)) };
  }

  add(entry) {
    const picks = [...chosen, entry];
    const { next, whole } = this.narrow(picks);
    this.change(picks);
    return whole && next.size === 0 && this.action == null ? this.send(whole) : null;
  }

  back() {
    if (this.begun && !this.scene.busy) this.change(chosen.slice(0, -1));
  }

  change(picks) {
    chosen = picks;
    this.scene.redraw();
  }

  async send(move) {
    await this.scene.play(move);
    this.change([]);
  }
}

export function picks({ action }, scene) {
  const { picking } = scene;
  if (!picking?.moves.length) return h("div.picks.picks-idle", {}, liveWords());
  const { whole } = picking.narrow(chosen);
  const asked = picking.prompt;
  const names = chosen.map(({ name }) => name).join(", ");
  const sending = { ...scene, play: (move) => picking.send(move) };
  const done = h("span", {}, action == null ? _("Done") : write(action, scene));
  return h(
    "div.picks",
    {},
    backButton(picking, scene),
    liveWords(
      picking.begun && h("span.picks-chosen", {}, _("Chosen: {names}", { names }), " "),
      asked != null && h("strong", { key: say(asked, scene) }, write(asked, scene)),
    ),
    (whole || action != null) &&
      moveButton({ move: whole }, sending, { class: "board-button" }, done),
  );
}

/** It is there between turns too, so that a screen reader hears the first prompt arrive. */
function liveWords(...content) {
  return h("p.picks-words", { "aria-live": "polite", "aria-atomic": true, tabindex: -1 }, content);
}

function backButton(picking, scene) {
  const props = {
    type: "button",
    "aria-label": _("Back"),
    "aria-disabled": !picking.begun || Boolean(scene.busy),
    "data-meaning": `back ${chosen.length}`,
    tabindex: picking.begun ? null : -1,
    onclick: () => picking.back(),
  };
  return h("button.tappable.icon-tile.picks-back", props, icon("back"));
}

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) latest?.back();
});
