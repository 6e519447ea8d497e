// The workspace's socket. After every change it is sent all that the page and its frames show.

import { decode, encode } from "../msgpack.js";
import { showConnection, toast } from "../notices.js";
import { page, url } from "../page.js";

const RETRY_MS = 1000;
/** A dead socket can look open for minutes. */
const ANSWER_MS = 30_000;

let socket = null;
/** What to call with the reply to each command that is on its way. */
const awaited = [];

/** `on` has `update`, `dropped`, and `ended`, after which it does not connect again by itself. */
export function connect(on) {
  const address = new URL(url(`${page.path}/ws`), location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
  socket.onopen = () => showConnection({ offline: false });
  socket.onmessage = ({ data }) => {
    const frame = decode(new Uint8Array(data));
    if (frame.type === "ended") abandon();
    if (frame.type === "reply") awaited.shift()(frame);
    else on[frame.type](frame);
  };
  socket.onclose = () => {
    abandon();
    showConnection({ offline: true });
    on.dropped();
    setTimeout(connect, RETRY_MS, on);
  };
}

function abandon() {
  Object.assign(socket, { onmessage: null, onclose: null }).close();
  for (const resolve of awaited.splice(0)) resolve({});
}

export async function send(type, fields) {
  if (socket.readyState !== WebSocket.OPEN) return {};
  socket.send(encode({ type, ...fields }));
  const timer = page.trial && setTimeout(() => socket.onclose(), ANSWER_MS);
  const reply = await new Promise((resolve) => awaited.push(resolve));
  clearTimeout(timer);
  if (reply.refusal) toast(reply.refusal);
  return reply;
}
