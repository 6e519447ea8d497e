// The page's one socket. It reconnects by itself, watches its topics again, and sends each
// unanswered command again under the same id, which the server carries out only once.

import { Refusal, randomId } from "./api.js";
import { decode, encode } from "./msgpack.js";
import { showConnection } from "./notices.js";
import { syncClock, url } from "./page.js";
import { applyPatch } from "./patches.js";

/** During an upgrade, a page can meet a worker that is older than itself. */
const SUBPROTOCOLS = ["tableside.v2", "tableside.v1"];
const UNSUPPORTED_VERSION = 4100;
const QUIET_MS = 10_000;
const ANSWER_MS = 5000;
const WAKE_ANSWER_MS = 1500;
const RETRY_MS = { first: 400, longest: 5000 };

const watches = new Map();
const commands = new Map();
let socket = null;
let failures = 0;
let timer = null;

/**
 * Call `onState(state, changes)` with each snapshot, or `onRefusal` if it may not be watched.
 * Returns a function that ends the watch.
 */
export function watch(topic, onState, onRefusal) {
  const frame = { type: "watch", id: randomId(), topic };
  watches.set(frame.id, { frame, onState, onRefusal });
  if (!socket && !timer) connect();
  write(frame);
  return () => watches.delete(frame.id) && write({ type: "unwatch", id: randomId(), topic });
}

/** Resolves once the command is committed. Rejects with a `Refusal`. */
export function send(type, fields) {
  const frame = { type, id: randomId(), ...fields };
  return new Promise((resolve, reject) => {
    commands.set(frame.id, { frame, resolve, reject });
    showConnection({ unsent: true });
    probe(ANSWER_MS, frame);
  });
}

export function openSocket() {
  const address = new URL(url("/ws"), location.href);
  address.protocol = address.protocol.replace("http", "ws");
  return Object.assign(new WebSocket(address, SUBPROTOCOLS), { binaryType: "arraybuffer" });
}

function connect() {
  socket = openSocket();
  socket.onopen = () => {
    if (failures > 0) syncClock();
    for (const { frame } of [...watches.values(), ...commands.values()]) write(frame);
  };
  socket.onmessage = ({ data }) => receive(new Uint8Array(data));
  socket.onclose = ({ code }) => (code === UNSUPPORTED_VERSION ? reloadSoon() : reconnect());
  after(2 * ANSWER_MS, reconnect);
}

function receive(bytes) {
  const frame = decode(bytes);
  after(QUIET_MS, () => probe(ANSWER_MS));
  if (frame.type === "state" || frame.type === "patch") {
    failures = 0;
    showConnection({ offline: false });
    for (const watched of watches.values()) {
      if (watched.frame.topic === frame.topic) show(watched, frame, bytes);
    }
  } else if (frame.code === "unavailable") {
    reconnect();
  } else if (commands.has(frame.id)) {
    const { resolve, reject } = commands.get(frame.id);
    commands.delete(frame.id);
    showConnection({ unsent: commands.size > 0 });
    frame.type === "ok" ? resolve() : reject(new Refusal(frame));
  } else if (frame.type === "error" && watches.has(frame.id)) {
    const { onRefusal } = watches.get(frame.id);
    watches.delete(frame.id);
    showConnection({ offline: false });
    onRefusal?.(new Refusal(frame));
  }
}

/** Each state is decoded afresh, so nothing that a page does to one can spoil the next. */
function show(watched, frame, bytes) {
  const whole = frame.type === "state";
  // The patch was meant for an earlier watch of this topic. This one's snapshot is on its way.
  if (!whole && !watched.latest) return;
  watched.latest = whole ? bytes : applyPatch(watched.latest, frame);
  const { state, changes } = whole ? frame : decode(watched.latest);
  watched.onState(state, changes);
}

function write(frame) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(encode(frame));
}

/** A dead socket can look open for minutes. Only an answer shows that it is alive. */
function probe(timeout, frame = { type: "ping" }) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  write(frame);
  after(timeout, reconnect);
}

function reconnect() {
  abandon();
  showConnection({ offline: true });
  // At random within the window, so that a whole room does not come back in the same instant.
  const window = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** failures++);
  after(Math.random() * window, connect);
}

function reloadSoon() {
  abandon();
  after(RETRY_MS.first + Math.random() * RETRY_MS.longest, () => location.reload());
}

function abandon() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

/** There is only ever one next thing to do: ping, give up, or try again. */
function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function wake() {
  if (document.hidden || watches.size === 0) return;
  syncClock();
  failures = 0;
  if (socket?.readyState === WebSocket.OPEN) {
    probe(WAKE_ANSWER_MS);
  } else {
    abandon();
    connect();
  }
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => socket && reconnect());
addEventListener("pageshow", ({ persisted }) => persisted && wake());
