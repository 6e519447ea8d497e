// The big screen: an invitation, then the match, then its result, and so on to the table's next.

import { write } from "../board/words.js";
import { h, render } from "../dom.js";
import { showAlert } from "../notices.js";
import { page, url } from "../page.js";
import { seatName } from "../phrases.js";
import { takeOverDisplay } from "../screen/display.js";
import { fitAll } from "../screen/fit.js";
import { follow } from "../screen/following.js";
import { closedMessage, invitation, message } from "../screen/invitation.js";
import { match } from "../screen/match.js";
import { result } from "../screen/result.js";

const screen = document.getElementById("screen");
let shown = null;

const context = {
  catalogue: page.catalogue,
  pictures: url(page.pictures),
  redraw: draw,
  nameOf: (seat) => seatName(shown.state.seats[seat], seat),
};

function scene({ state, table, refusal }) {
  if (refusal) return message(refusal.message);
  if (state?.result) return result(state, table?.code, context);
  if (state?.phase === "playing") return match(state, context);
  if (state?.phase === "waiting") return invitation(state.table, state, context);
  return table?.code ? invitation(table.code) : message(closedMessage(table));
}

function draw() {
  const { state } = shown;
  render(screen, h("div.scene", { key: `${state?.phase} ${shown.group}` }, scene(shown)));
  showAlert(state?.alert != null && write(state.alert, context));
  fitAll();
}

takeOverDisplay();
follow((next) => {
  shown = next;
  const version = next.state?.version ?? next.table?.version ?? page.version;
  // The game's words and pictures came with the page.
  if (version === page.version) draw();
  else location.reload();
});
