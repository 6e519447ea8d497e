// One seat's phone, a spectator's or the big screen, drawn by the code that draws a real match.

import { say, write } from "../board/words.js";
import { h, render } from "../dom.js";
import { isNewScene, match } from "../group/match.js";
import { showAlert, toast } from "../notices.js";
import { page, serverTime } from "../page.js";
import { seatName } from "../phrases.js";
import { fitAll } from "../screen/fit.js";
import { match as bigMatch } from "../screen/match.js";
import { result as bigResult } from "../screen/result.js";

const stage = document.getElementById("stage");

let state = null;

const context = {
  catalogue: {},
  busy: false,
  redraw: page.shows === "screen" ? drawScreen : () => render(stage, match(state, context)),
  nameOf: (seat) => seatName(state.seats[seat], seat),
  toast,
  takeBack() {
    const isOtherBot = (seat) => seat !== state.you && state.seats[seat].bot;
    return askWorkspace("bots", { seats: [...state.seats.keys()].filter(isOtherBot) });
  },
  async play(move) {
    showSent(move);
    const { objection } = await askWorkspace("move", { seat: state.you, move });
    showSent(null);
    return objection == null ? null : { words: objection, message: say(objection, context) };
  },
};

function showSent(move) {
  Object.assign(context, { busy: move !== null, sent: move }).redraw();
}

function askWorkspace(type, fields) {
  const { port1, port2 } = new MessageChannel();
  parent.postMessage({ type, fields }, location.origin, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

function drawScreen() {
  const scene = state.result ? bigResult(state, null, context) : bigMatch(state, context);
  render(stage, h("div.scene", { key: state.phase }, scene));
  fitAll();
}

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || origin !== location.origin || !data.group) return;
  const next = { ...data.group, ends_at: data.left === null ? null : data.left + serverTime() };
  if (state && next.turn !== state.turn && isNewScene(state, next)) scrollTo(0, 0);
  state = next;
  Object.assign(context, data.scene).redraw();
  showAlert(state.alert != null && write(state.alert, context));
});
parent.postMessage("ready", location.origin);
