import { decode, encode } from "../../../web/static/js/msgpack.js";
import { applyPatch } from "../../../web/static/js/patches.js";
import { numberAfter, post, Socket } from "./wire.js";

const TABLES = 30;
const PLAYED = Buffer.from("\xa6Played\xa5value", "latin1");
const OK = Buffer.from("\xa4type\xa2ok", "latin1");
const PATCH = Buffer.from("\xa4type\xa5patch", "latin1");

const begins = (frame, field) => field.compare(frame, 1, 1 + field.length) === 0;
const bearer = (token) => ({ authorization: `Bearer ${token}` });

export class Client {
  #commands = 0;

  /** With several ports, a room's players take them in turn. */
  constructor({ ports, token, played }) {
    this.ports = ports;
    this.played = played;
    this.admin = bearer(token);
  }

  async openEvent(tables = TABLES) {
    const settings = { name: "Benchmark", ...this.played, seats: 4, tables };
    this.event = await post(this.ports[0], "/api/events", settings, this.admin);
  }

  async openScreens() {
    for (const kind of ["event", "projector"]) {
      await this.#watch(this.ports[0], `${kind}:${this.event.code}`, this.admin, () => {});
    }
  }

  async sit(room, seat, show) {
    const port = this.ports[seat % this.ports.length];
    const { code } = this.event.tables[room.lane % this.event.tables.length];
    const guest = { name: `Guest ${seat}`, someone_else: true };
    const { group, token } = await post(port, `/api/tables/${code}/seat`, guest, this.admin);
    room.id = group;
    const socket = await this.#watch(port, `group:${group}`, bearer(token), show);
    const move = (frame, choose) => {
      const { turn, moves } = decode(frame).state;
      socket.send(encode({ type: "move", id: this.#id(), group, turn, move: choose(moves) }));
    };
    return { socket, move };
  }

  spectate(room, show) {
    return this.#watch(this.ports[0], `group:${room.id}`, {}, show);
  }

  #watch(port, topic, caller, show) {
    return new Promise((resolve) => {
      const headers = { "sec-websocket-protocol": "tableside.v2, tableside.v1", ...caller };
      const watch = () => socket.send(encode({ type: "watch", id: this.#id(), topic }));
      let latest = null;
      const socket = new Socket(port, "/ws", headers, watch, (sent) => {
        if (begins(sent, OK)) return;
        const frame = Buffer.from(begins(sent, PATCH) ? applyPatch(latest, decode(sent)) : sent);
        latest = frame;
        const played = numberAfter(PLAYED, frame);
        if (played !== null) show(played, frame);
        else if (frame.includes("error")) refuseErrors(decode(frame));
        resolve(socket);
      });
    });
  }

  /** As long as a page's, since the server stores them. */
  #id() {
    return String(this.#commands++).padStart(16, "0");
  }
}

function refuseErrors({ type, code, message }) {
  if (type === "error") throw new Error(`${code}: ${message}`);
}
