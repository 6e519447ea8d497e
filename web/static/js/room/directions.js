// Tells someone who came by the room's code which table to walk to.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { page } from "../page.js";

/** The room's code. It stays in the address, so that Back leads to the room's list again. */
export const roomCode = new URLSearchParams(location.search).get("room")?.match(/^\w+$/)?.[0];

export const tableSign = (number = page.number, name = page.tableName) =>
  h(
    "p.table-sign",
    { key: "sign" },
    h("span", {}, _("Go to table")),
    h("strong", {}, number),
    name && h("bdi", {}, name),
  );

/** For the last to arrive, who never sees the lobby. */
export const showWayToMatch = () =>
  openDialog(_("Your match has started"), (close) => [
    tableSign(),
    h("button.button.primary.large", { onclick: () => close() }, _("I am on my way")),
  ]);
