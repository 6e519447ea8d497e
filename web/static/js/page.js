// What the server put into the page for its scripts.

export const page = JSON.parse(document.getElementById("page-data").textContent);

/** A path on this server, which may stand under a prefix. */
export const url = (path) => page.root + path;

/** Why the last page sent the viewer here. It leaves the address, so that no reload repeats it. */
export function takeReason(name = "why") {
  const address = new URL(location.href);
  const why = address.searchParams.get(name);
  address.searchParams.delete(name);
  history.replaceState(null, "", address);
  return why;
}

const elapsed = () => performance.now() / 1000;
// `page.now` is as old as the page, whose scripts can come seconds later on a slow network.
const [arrival] = performance.getEntriesByType("navigation");
let clockOffset = (page.now ?? 0) - (arrival?.responseStart / 1000 || elapsed());

/** The server's time in seconds. It never reads this device's wall clock, which can be reset. */
export const serverTime = () => elapsed() + clockOffset;

/** Ask the server for the time again, since `performance.now` can stand still in a phone's sleep. */
export async function syncClock() {
  if (!page.now) return;
  try {
    const { now } = await (await fetch(url("/api/time"))).json();
    if (now) clockOffset = now - elapsed();
  } catch {
    // The socket asks again when it is back.
  }
}
