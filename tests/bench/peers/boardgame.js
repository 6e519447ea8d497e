// boardgame.io with its store in memory, credentials checked, and no undo history.

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { moves, play, setup, view } from "./rules.js";

const game = {
  name: "top-card",
  disableUndo: true,
  setup: ({ random }) => setup(random.Die),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, playerID, random }, move) => {
      if (!moves(G, Number(playerID)).includes(move)) return INVALID_MOVE;
      play(G, Number(playerID), move, random.Die);
    },
  },
  endIf: ({ G }) => G.stopped,
  playerView: ({ G, playerID }) => view(G, Number(playerID)),
};

// It hands `port` to Node's `listen`, which is the only way to keep it on the loopback address.
const address = { host: "127.0.0.1", port: Number(process.argv[2]) };
await Server({ games: [game], origins: false }).run({ port: address });
