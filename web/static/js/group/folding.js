// Long lists of seats, which show only their first few until they are asked for the rest.

import { h } from "../dom.js";

/** With more seats than this, a phone has no room for a row each. */
export const MOST_ROWS = 8;

/** Whether one list is unfolded. It stays so from one snapshot to the next. */
export class Fold {
  open = false;

  button(selector, { redraw }, ...label) {
    const onclick = () => {
      this.open = !this.open;
      redraw();
    };
    return h(selector, { key: "fold", onclick, "aria-expanded": this.open }, label);
  }
}

export const youFirst = (seats, you) => [
  ...seats.filter((seat) => seat === you),
  ...seats.filter((seat) => seat !== you),
];
