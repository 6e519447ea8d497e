// Draws any game's view. Nothing here knows a particular game.
//
// `context` is { catalogue, pictures, nameOf(seat), play(move), redraw(), busy, sent }: the game's
// translations, where its pictures are, how to name a seat, how to send a move, how to draw again,
// whether a move must wait, and for which move. If a typed move is refused, `play` resolves with the
// refusal, as `{ message, words }`. A page on which one can move also gives `toast(text)`.

import { h } from "../dom.js";
import { dismissExhibit } from "./announcements.js";
import { allBlocks, blocks } from "./blocks.js";
import { followCard } from "./card_viewer.js";
import { legalMoves } from "./moves.js";
import { startPicking } from "./picks.js";
import { withoutLostPictures } from "./pictures.js";
import { keepFocus } from "./prompt.js";
import { followCover } from "./room/covered.js";
import { startTyping } from "./room/input_box.js";
import { followTabletop } from "./tabletop/dock.js";

export { announcements } from "./announcements.js";
export { hasPrompt } from "./prompt.js";

export function board(state, context) {
  const play = (move) => {
    dismissExhibit(state);
    return context.play(move);
  };
  const { you, turn, acting, clock, inputs = [], ends_at: endsAt } = state;
  const legal = legalMoves(state.moves);
  const scene = { ...context, play, you, turn, acting, clock, inputs, endsAt, legal };
  const view = withoutLostPictures(state.view, scene);
  scene.blocks = allBlocks(view);
  scene.picking = startPicking(scene);
  followCard(scene);
  followCover(scene);
  followTabletop(scene);
  keepFocus();
  return h("div.board", {}, blocks([...view, ...startTyping(scene)], scene));
}
