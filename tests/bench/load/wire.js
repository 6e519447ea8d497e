// As little HTTP and WebSocket as the three servers need, so that the load stays light.

import { request } from "node:http";
import { connect } from "node:net";

const HOST = "127.0.0.1";
const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const shared = Buffer.allocUnsafe(1 << 16);

/** Over a connection of its own, as each phone has. */
export function post(port, path, body, headers = {}) {
  const options = { host: HOST, port, path, method: "POST", agent: false };
  return new Promise((resolve, reject) => {
    const all = { "content-type": "application/json", ...headers };
    request({ ...options, headers: all }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      if (response.statusCode < 300) resolve(JSON.parse(text));
      else reject(new Error(`${path}: ${response.statusCode} ${text}`));
    })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/** The unsigned msgpack integer that follows `marker`, or null without one. */
export function numberAfter(marker, frame) {
  const found = frame.indexOf(marker);
  if (found < 0) return null;
  const at = found + marker.length;
  return frame[at] < 0x80 ? frame[at] : frame.readUIntBE(at + 1, 1 << (frame[at] - 0xcc));
}

/** A frame is only lent to `onFrame`. A socket that the server closes ends the run. */
export class Socket {
  #upgraded = false;
  #rest = null;

  constructor(port, path, headers, onOpen, onFrame) {
    this.onOpen = onOpen;
    this.onFrame = onFrame;
    const onread = { buffer: shared, callback: (size) => this.#read(shared.subarray(0, size)) };
    this.tcp = connect({ host: HOST, port, noDelay: true, onread });
    this.tcp.on("end", () => {
      throw new Error("The server closed a socket.");
    });
    const lines = Object.entries({
      host: `${HOST}:${port}`,
      connection: "Upgrade",
      upgrade: "websocket",
      "sec-websocket-version": 13,
      "sec-websocket-key": Buffer.alloc(16).toString("base64"),
      ...headers,
    }).map(([name, value]) => `${name}: ${value}\r\n`);
    this.tcp.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
  }

  send(data) {
    if (typeof data === "string") this.#write(TEXT, Buffer.from(data));
    else this.#write(BINARY, data);
  }

  close() {
    this.tcp.destroy();
  }

  #write(opcode, payload) {
    const size = payload.length;
    const head = size < 126 ? [0x80 | size] : [0xfe, size >> 8, size & 0xff];
    // Not a mask of zeros, for which a server could skip its work.
    const frame = Buffer.allocUnsafe(5 + head.length + size);
    frame.set([0x80 | opcode, ...head, 1, 1, 1, 1]);
    for (let index = 0; index < size; index++) frame[5 + head.length + index] = payload[index] ^ 1;
    this.tcp.write(frame);
  }

  #read(chunk) {
    const data = this.#rest ? Buffer.concat([this.#rest, chunk]) : chunk;
    let at = this.#upgraded ? 0 : this.#upgrade(data);
    while (this.#upgraded && at + 2 <= data.length) {
      const short = data[at + 1];
      const start = at + ({ 126: 4, 127: 10 }[short] ?? 2);
      if (start > data.length) break;
      let size = short;
      if (short === 126) size = data.readUInt16BE(start - 2);
      if (short === 127) size = data.readUInt32BE(start - 4);
      if (start + size > data.length) break;
      this.#take(data[at] & 0x0f, data.subarray(start, start + size));
      at = start + size;
    }
    this.#rest = at < data.length ? Buffer.from(data.subarray(at)) : null;
  }

  #upgrade(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const head = data.toString("latin1", 0, end);
    if (!head.startsWith("HTTP/1.1 101")) throw new Error(head);
    this.#upgraded = true;
    this.onOpen();
    return end + 4;
  }

  #take(opcode, payload) {
    if (opcode === CLOSE) throw new Error(`The server closed a socket: ${payload.toString("hex")}`);
    if (opcode === PING) this.#write(PONG, payload);
    else this.onFrame(payload);
  }
}
