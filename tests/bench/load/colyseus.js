import { decode, encode } from "../../../web/static/js/msgpack.js";
import { numberAfter, post, Socket } from "./wire.js";

const [JOIN_ROOM, ROOM_DATA] = [10, 13];
const MOVE = Buffer.from([ROOM_DATA, 0]);
const PLAYED = Buffer.from("\xa6played", "latin1");

export class Client {
  constructor({ ports }) {
    [this.port] = ports;
  }

  async sit(room, seat, show) {
    const how = seat === 0 ? "create/top-card" : `joinById/${room.id}`;
    const held = await post(this.port, `/matchmake/${how}`, { name: `Guest ${seat}` });
    room.id = held.roomId;
    const path = `/${held.processId}/${held.roomId}?sessionId=${held.sessionId}`;
    return new Promise((resolve) => {
      const move = (frame, choose) => {
        const { played, moves } = decode(frame.subarray(MOVE.length));
        socket.send(Buffer.concat([MOVE, encode({ turn: played, move: choose(moves) })]));
      };
      const take = (frame) => {
        if (frame[0] === ROOM_DATA) return show(numberAfter(PLAYED, frame), frame);
        if (frame[0] !== JOIN_ROOM) throw new Error(`Colyseus sent ${frame}`);
        socket.send(Buffer.from([JOIN_ROOM]));
        resolve({ socket, move });
      };
      const socket = new Socket(this.port, path, {}, () => {}, take);
    });
  }
}
