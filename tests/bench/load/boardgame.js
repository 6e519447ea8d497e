// socket.io straight over a WebSocket, without the polling that its own client starts with.

import { post, Socket } from "./wire.js";

const PATH = "/socket.io/?EIO=4&transport=websocket";
const SPACE = "/top-card,";
const EVENT = `42${SPACE}`;
const PLAYED = '"played":';

export class Client {
  constructor({ ports }) {
    [this.port] = ports;
  }

  async sit(room, seat, show) {
    const lobby = (path, body) => post(this.port, `/games/top-card/${path}`, body);
    room.id ??= (await lobby("create", { numPlayers: 4 })).matchID;
    const playerID = String(seat);
    const joined = await lobby(`${room.id}/join`, { playerID, playerName: `Guest ${seat}` });
    const credentials = joined.playerCredentials;
    return new Promise((resolve) => {
      const emit = (...event) => socket.send(EVENT + JSON.stringify(event));
      const move = (frame, choose) => {
        const [kind, , sent] = JSON.parse(frame.toString("utf8", EVENT.length));
        const { G, _stateID } = kind === "sync" ? sent.state : sent;
        const payload = { type: "play", args: [choose(G.moves)], playerID, credentials };
        emit("update", { type: "MAKE_MOVE", payload }, _stateID, room.id, playerID);
      };
      const take = (frame) => {
        const at = frame.indexOf(PLAYED) + PLAYED.length;
        if (at >= PLAYED.length) {
          show(Number.parseInt(frame.toString("latin1", at, at + 9), 10), frame);
          return resolve({ socket, move });
        }
        const text = frame.toString();
        if (text === "2") socket.send("3");
        else if (text.startsWith("0")) socket.send(`40${SPACE}`);
        else if (text.startsWith("40")) emit("sync", room.id, playerID, credentials, 4);
      };
      const socket = new Socket(this.port, PATH, {}, () => {}, take);
    });
  }
}
