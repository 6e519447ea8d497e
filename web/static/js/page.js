// What the server put into the page for its scripts.

export const page = JSON.parse(document.getElementById("page-data").textContent);

const clockOffset = (page.now ?? 0) - Date.now() / 1000;

/** The server's time in seconds, whatever this device's clock says. */
export const serverTime = () => Date.now() / 1000 + clockOffset;

/** A path on this server, which may stand under a prefix. */
export const url = (path) => page.root + path;
