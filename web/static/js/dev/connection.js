// The socket of the workspace or of one frame. It is sent that page's whole state after every change.

import { decode, encode } from "../msgpack.js";

const RETRY_MS = 1000;

let socket = null;
/** What to call with the reply to each command that is on its way. */
const awaited = [];

export function connect(show, showOffline = () => {}) {
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/\/$/, "")}/ws`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => showOffline(false);
  socket.onmessage = ({ data }) => {
    const frame = decode(new Uint8Array(data));
    if (frame?.type === "reply") awaited.shift()(frame);
    else show(frame);
  };
  socket.onclose = () => {
    for (const resolve of awaited.splice(0)) resolve({});
    showOffline(true);
    setTimeout(connect, RETRY_MS, show, showOffline);
  };
}

export async function send(type, fields) {
  if (socket.readyState !== WebSocket.OPEN) return {};
  socket.send(encode({ type, ...fields }));
  return await new Promise((resolve) => awaited.push(resolve));
}
