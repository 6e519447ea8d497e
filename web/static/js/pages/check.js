// Tries, on this phone and this network, each thing that playing needs.

import { request } from "../api.js";
import { h, render } from "../dom.js";
import { _ } from "../i18n.js";
import { decode, encode } from "../msgpack.js";
import { page } from "../page.js";
import { openSocket } from "../socket.js";

const PATIENCE_MS = 5000;

/** Each check resolves with what to try, or with nothing if all is well. */
const checks = [
  { name: _("Address"), run: checkAddress },
  { name: _("Cookies"), run: checkCookies },
  { name: _("Live updates"), run: checkSocket },
];

async function checkAddress() {
  const { address } = page;
  if (page.unreachable) {
    return _(
      "Phones cannot reach {address}. Start the server on a network that they are on, or give it --public-url.",
      { address },
    );
  }
  if (new URL(address).origin !== location.origin) {
    return _("QR codes hold {address}, and this page was opened elsewhere. Open it there.", {
      address,
    });
  }
}

async function checkCookies() {
  try {
    if ((await request("POST", "/check")).cookie) return;
    return _(
      "This browser does not keep cookies, so it would lose its seat. Allow cookies, or open the link in the phone's own browser.",
    );
  } catch ({ code, message }) {
    if (code !== "forbidden") return message;
    return _("A proxy hides the address. Let it pass on the Host header, or set --public-url.");
  }
}

async function checkSocket() {
  const socket = openSocket();
  const answered = await new Promise((resolve) => {
    socket.onopen = () => socket.send(encode({ type: "ping" }));
    socket.onmessage = ({ data }) => resolve(decode(new Uint8Array(data)).type === "pong");
    socket.onclose = () => resolve(false);
    setTimeout(resolve, PATIENCE_MS, false);
  });
  socket.close();
  if (answered) return;
  return _(
    "WebSockets do not get through. A proxy must pass on the Upgrade header. On a filtered network, try https or a hotspot.",
  );
}

function line({ name, done, advice }) {
  const verdict = advice ? h("p.tag.danger", {}, _("Fails")) : h("p.tag", {}, _("Works"));
  return h(
    "li",
    {},
    h("strong", {}, name),
    done ? verdict : h("small", {}, _("Checking…")),
    advice && h("p", {}, advice),
  );
}

function draw() {
  const fine = checks.every(({ done, advice }) => done && !advice);
  render(
    document.getElementById("checks"),
    h("ul.checks.stack", {}, checks.map(line)),
    fine && h("p.notice", {}, _("Phones on this network can play.")),
  );
}

draw();
for (const check of checks) {
  check.run().then((advice) => {
    Object.assign(check, { done: true, advice });
    draw();
  });
}
