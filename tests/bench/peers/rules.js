// Top Card, as in ../top_card/game.py. A view tells what Tableside's does, in plain fields.

export const SEATS = 4;
const HAND = 5;
const RANKS = 13;
const STOP = 0;

export function setup(roll) {
  const hand = () => Array.from({ length: HAND }, () => roll(RANKS));
  const hands = Array.from({ length: SEATS }, hand);
  return { hands, scores: hands.map(() => 0), top: 1, played: 0, stopped: false };
}

export function moves(game, seat) {
  if (game.stopped || seat !== game.played % SEATS) return [];
  return [...new Set(game.hands[seat]), STOP];
}

export function play(game, seat, move, roll) {
  game.played += 1;
  if (move === STOP) {
    game.stopped = true;
    return;
  }
  const hand = game.hands[seat];
  hand[hand.indexOf(move)] = roll(RANKS);
  if (move > game.top) game.scores[seat] += 1;
  game.top = move;
}

export function view(game, seat) {
  const { played, scores, top, stopped } = game;
  const acting = played % SEATS;
  return { played, scores, top, stopped, acting, hand: game.hands[seat], moves: moves(game, seat) };
}
