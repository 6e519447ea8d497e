// One seat's phone, a spectator's or the big screen, drawn by the code that draws a real match.

import { write } from "../board/words.js";
import { h, render } from "../dom.js";
import { match } from "../group/match.js";
import { showAlert, toast } from "../notices.js";
import { page, serverTime } from "../page.js";
import { seatName } from "../phrases.js";
import { fitAll } from "../screen/fit.js";
import { match as bigMatch } from "../screen/match.js";
import { result as bigResult } from "../screen/result.js";
import { connect, send } from "./connection.js";

const stage = document.getElementById("stage");

let state = null;

const context = {
  catalogue: {},
  busy: false,
  redraw: page.shows === "screen" ? drawScreen : () => render(stage, match(state, context)),
  nameOf: (seat) => seatName(state.seats[seat], seat),
  toast,
  async play(move) {
    const { objection } = await send("move", { seat: state.you, move });
    return objection == null ? null : { words: objection };
  },
};

function drawScreen() {
  const scene = state.result ? bigResult(state, null, context) : bigMatch(state, context);
  render(stage, h("div.scene", { key: state.phase }, scene));
  fitAll();
}

connect((frame) => {
  // While the game does not load, its last picture stays.
  if (!frame) return;
  state = frame.group;
  if (state.ends_at !== null) state.ends_at += serverTime();
  context.catalogue = frame.catalogue;
  context.pictures = frame.pictures;
  context.redraw();
  showAlert(state.alert != null && write(state.alert, context));
});
