"""Whole matches, played through the engine."""

from functools import partial

import msgpack

from games.autoplay.counts import spread
from games.autoplay.director import Director, by_bot
from games.autoplay.random_moves import any_move
from games.kit import Chance, RoomGame
from games.runtime.engine import take_step
from games.runtime.folder import bundled, load_rules, read_files, read_manifest
from games.runtime.varied_options import varied
from protocol.steps import StepRequest

RULES = {game: load_rules(folder) for game, folder in bundled().items()}
MANIFESTS = {game: read_manifest(read_files(folder)) for game, folder in bundled().items()}
OPTIONS = {game: manifest.options for game, manifest in MANIFESTS.items()}
SEATINGS = [
    (game, seats)
    for game, each in MANIFESTS.items()
    for seats in (spread(each.players, 3) if issubclass(RULES[game], RoomGame) else each.players)
]
MOST_MOVES = 600


def plain(raw):
    return msgpack.unpackb(bytes(raw))


def playout(game, seats, seed, *, bots):
    """Each request and its outcome, from the set-up to the result."""
    setup = StepRequest(seats, seed, 0, 0, options=varied(OPTIONS[game], sum(seed)))
    director = Director(setup, Chance(seed), punctual=bots)
    take = partial(take_step, RULES[game])
    yield from director.play(take, by_bot if bots else any_move, MOST_MOVES)
    assert director.ended, f"{game} did not end in {len(director.cues)} moves"
