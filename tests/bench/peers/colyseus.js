// Colyseus with no schema and no patch timer: a move is checked, and each player is at once sent
// their whole view as a message. That spares it change tracking and the default wait of up to
// 50 ms, and it is fair since hands stay hidden and any one message is enough to draw the page.

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { moves, play, SEATS, setup, view } from "./rules.js";

const MOVE = 0;
const VIEW = 1;

const roll = (sides) => 1 + Math.floor(Math.random() * sides);

class TopCard extends Room {
  maxClients = SEATS;

  onCreate() {
    this.patchRate = null;
    this.game = setup(roll);
    this.onMessage(MOVE, (client, { turn, move }) => {
      const seat = client.userData.seat;
      if (turn !== this.game.played || !moves(this.game, seat).includes(move)) {
        client.error(400, "That move is not allowed now.");
        return;
      }
      play(this.game, seat, move, roll);
      this.show();
    });
  }

  onJoin(client, { name }) {
    client.userData = { name, seat: this.clients.length - 1 };
    if (this.clients.length === SEATS) this.show();
  }

  show() {
    for (const client of this.clients) client.send(VIEW, view(this.game, client.userData.seat));
  }
}

// Pings as often as Tableside's, and not every 3 seconds.
const transport = new WebSocketTransport({ pingInterval: 10_000 });
const server = new Server({ transport, greet: false });
server.define("top-card", TopCard);
await server.listen(Number(process.argv[2]), "127.0.0.1");
