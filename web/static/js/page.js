// What the server put into the page for its scripts.

export const page = JSON.parse(document.getElementById("page-data").textContent);

/** A path on this server, which may stand under a prefix. */
export const url = (path) => page.root + path;
