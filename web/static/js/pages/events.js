import { copyEvent } from "../event/naming.js";
import { oneAtATime } from "../taps.js";

for (const button of document.querySelectorAll("button[data-code]")) {
  button.onclick = oneAtATime(() => copyEvent(button.dataset));
}
