export const SEATS = 4;

/** One match. A move is done when all its watchers have seen it; one that is skipped never is. */
export class Room {
  players = [];
  played = 0;
  deliveries = 0;
  #seen = [];
  #arrived = 0;
  #frame = null;
  #done = null;

  constructor(lane) {
    this.lane = lane;
  }

  get busy() {
    return this.#done !== null;
  }

  async fill(client) {
    this.#seen = Array(SEATS).fill(-1);
    const dealt = new Promise((resolve) => {
      this.#done = resolve;
    });
    for (let seat = 0; seat < SEATS; seat++) {
      this.players.push(await client.sit(this, seat, this.#viewer(seat)));
    }
    await dealt;
    return this;
  }

  addSpectator(client) {
    return client.spectate(this, this.#viewer(this.#seen.push(this.played) - 1));
  }

  /** `done` gets the milliseconds to the last delivery. The last legal move ends the match. */
  move(done, stop = false) {
    const mover = this.players[this.played % SEATS];
    let sent;
    this.played += 1;
    this.#done = () => done(performance.now() - sent);
    mover.move(this.#frame, (moves) => {
      sent = performance.now();
      return moves.at(stop ? -1 : 0);
    });
  }

  close() {
    for (const player of this.players) player.socket.close();
  }

  #viewer(index) {
    return (played, frame) => {
      if (played === this.#seen[index]) return;
      if (played !== this.played) throw new Error(`Saw move ${played}, not ${this.played}.`);
      this.#seen[index] = played;
      this.deliveries += 1;
      if (played % SEATS === index) this.#frame = Buffer.from(frame);
      if (++this.#arrived < this.#seen.length) return;
      const done = this.#done;
      this.#arrived = 0;
      this.#done = null;
      done();
    };
  }
}
