// Takes a player from a match that is over back to the standings, and so to their next match.

import { _ } from "../i18n.js";
import { toast } from "../notices.js";
import { page, url } from "../page.js";
import { watch } from "../socket.js";

const RESULT_MS = 10_000;

/** The page of the standings, for someone whom a round has placed in this group. */
export const standingsPage = page.entrant && url(`/t/${page.entrant}/rounds`);

let following = false;

/** The result stays up a while, or until the next round if they are busy with it. */
export function followRounds() {
  if (following) return;
  following = true;
  let busy = new URLSearchParams(location.search).has("stay");
  let latest = false;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (busy = true));
  const goBack = () => location.replace(standingsPage);

  setTimeout(() => latest && !busy && goBack(), RESULT_MS);
  watch(`entrant:${page.entrant}`, ({ round, groups: [own] }) => {
    latest = round === page.round || round === page.round + 1;
    if (!own?.live || own.group === page.group) return;
    // Feedback that is half written is not thrown away.
    const dialog = document.querySelector("dialog[open]");
    if (!dialog) return goBack();
    toast(_("Round {round} has begun.", { round }), { stay: true });
    dialog.addEventListener("close", goBack);
  });
}
