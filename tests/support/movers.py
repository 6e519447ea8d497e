"""Workers in this process, and crowds that sit down or move all at once."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from secrets import token_hex

from msgspec.structs import replace

from protocol import frames
from protocol.requests import OpenEvent
from rooms import group_commands
from rooms.catalog import publishing
from rooms.events import lifecycle
from rooms.people.callers import OPERATOR, Credentials
from rooms.records import Player
from server.games import bundled
from server.worker import Worker
from tests.support.guests import sit_as_guest

VOTE = b'''\
"""Every seat votes at once, twice."""

from games.kit import Game, Text, ended


class Vote(Game):
    votes: list[int]

    @classmethod
    def setup(cls, seats, step):
        return cls([0] * seats)

    def moves(self, seat):
        return ["raise", "yes"] if self.votes[seat] == min(self.votes) else []

    def play(self, seat, move, step):
        if move == "raise":
            raise RuntimeError("a designer's mistake")
        self.votes[seat] += 1

    def view(self, seat):
        return [Text(f"{sum(self.votes)} votes")]

    def result(self):
        return ended() if min(self.votes) == 2 else None

    def bot(self, seat, chance):
        return "yes"
'''

FILES = {
    "game.toml": b'title = "Vote"\nplayers = [2, 4, 16]\n',
    "game.py": VOTE,
    "rules.md": b"Vote.\n",
}


class Hall:
    """Guests are known by their sign-in's id, and go to the workers in turn."""

    def __init__(self, workers):
        self.workers = workers
        self.steps = []
        """Each request that a child process was sent."""
        self.before_step = None
        for worker in workers:
            pool = worker.engines.pool
            pool.ask = partial(self._ask, pool.ask)

    async def open_event(self, seats, game="vote", stand_in=True, **settings):
        def command(draft):
            bundled.publish(draft)
            version = bundled.describe("vote", FILES, draft.now)
            version = replace(version, counts=(2, 4, 16, 50), stand_in=stand_in)
            publishing.add_version(draft, version, FILES, "published")
            asked = OpenEvent(name="Hall", game=game, seats=seats, tables=1, **settings)
            return lifecycle.open_event(draft, draft.get(Player, OPERATOR), asked)

        return await self.workers[0].run(command)

    async def sit(self, event, worker=0):
        """A new guest, their group, and how many attempts the command took."""
        guest, attempts = token_hex(16), []

        def command(draft):
            attempts.append(None)
            return sit_as_guest(draft, event.tables[1], "Guest", guest)

        group = await self.workers[worker % len(self.workers)].run(command)
        return guest, group, len(attempts)

    async def crowd(self, event, size):
        return await asyncio.gather(*(self.sit(event, each) for each in range(size)))

    async def start_match(self, seats, **settings):
        """The guests of a new match, and its group. The steps so far are forgotten."""
        seated = await self.crowd(await self.open_event(seats, **settings), seats)
        self.steps.clear()
        return [guest for guest, _, _ in seated], seated[0][1]

    async def send(self, guest, frame, group, *fields, worker=0):
        command = frame(token_hex(8), group.id, *fields)
        await self.workers[worker % len(self.workers)].run_as(
            Credentials((guest,)), partial(group_commands.perform, command=command)
        )

    async def all_move(self, guests, group, move="yes"):
        """What each guest's move in the first round raised, or None."""
        moves = (
            self.send(guest, frames.Move, group, 1, move, worker=index)
            for index, guest in enumerate(guests)
        )
        return await asyncio.gather(*moves, return_exceptions=True)

    async def read(self, kind, id):
        return await self.workers[0].run(lambda draft: draft.find(kind, id))

    def _ask(self, ask, version, request):
        async def held():
            if self.before_step:
                await self.before_step(request)
            return await ask(version, request)

        self.steps.append(request)
        return asyncio.create_task(held())


@asynccontextmanager
async def open_hall(*stores, serving=False, **options):
    """A worker on each store."""
    async with AsyncExitStack() as stack:
        workers = [Worker(store, **options) for store in stores]
        for worker in workers:
            await stack.enter_async_context(worker.running(serving=serving))
        yield Hall(workers)
