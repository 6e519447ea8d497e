"""What `tableside.v2` saves a phone, and what it costs the server, against `tableside.v1`."""

import asyncio
from collections import Counter
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import product
from random import Random

from protocol.frames import SUBPROTOCOLS, V1, V2
from protocol.settings import MAX_TABLES
from server.api_client import ApiClient
from tests.bench import meters, quizzes
from tests.bench.rounds import in_rounds, in_turns
from tests.bench.stage import Stage
from tests.support.quiz_room import Viewer
from tests.support.servers import ADMIN_TOKEN

GAMES = "ferry-lines", "market-day", "card-table"
SEATS = 4
MOST_MOVES = 48
GUESTS = 2
"""In each turn, while the event's page or the projector watches."""


class Hall:
    """One server, at which the two versions take turns. Each measure gives sums for one turn."""

    def __init__(self, stage, tables):
        self._url, self._pids = stage.server.url, stage.pids + stage.redis_pids
        self._api = ApiClient(self._url, ADMIN_TOKEN)
        self._chance = Random(0)
        self._large = self._open("liars-dice", tables)
        for table in self._large["tables"] * 2:
            self._sit(table)

    async def match(self, game, version):
        [table] = self._open(game, 1)["tables"]
        guests = [self._sit(table) for _ in range(SEATS)]
        watches = [(guest["token"], f"group:{guest['group']}") for guest in guests]
        async with self._watching(version, watches) as (phones, spent):
            while spent["count"] < MOST_MOVES and not phones[0].state["result"]:
                mover = phones[phones[0].state["acting"][0]]
                news = _next_snapshots(phones)
                assert not await mover.answer(self._chance.choice(mover.state["moves"]))
                await news
                spent["count"] += 1
        return spent

    async def arrivals(self, kind, version):
        watch = ADMIN_TOKEN, f"{kind}:{self._large['code']}"
        async with self._watching(version, [watch]) as (screens, spent):
            for _ in range(GUESTS):
                news = _next_snapshots(screens)
                self._sit(self._chance.choice(self._large["tables"]))
                await news
                spent["count"] += 1
        return spent

    def _open(self, game, tables):
        return self._api.call("POST", "/events", name=game, game=game, seats=SEATS, tables=tables)

    def _sit(self, table):
        path = f"/tables/{table['code']}/seat"
        return self._api.call("POST", path, name="Guest", someone_else=True)

    @asynccontextmanager
    async def _watching(self, version, watches):
        """The viewers, and in the end what was spent after their first snapshots."""
        worker = ApiClient(self._url, ADMIN_TOKEN, [version])
        viewers, spent = [Viewer([worker], *watch) for watch in watches], Counter()

        def read_meters():
            received = sum(viewer.received for viewer in viewers) / len(viewers)
            return {"bytes": received, "cpu": meters.cpu_seconds(self._pids)}

        async with asyncio.TaskGroup() as tasks:
            listening = [tasks.create_task(viewer.listen()) for viewer in viewers]
            await asyncio.gather(*(viewer.sees(bool) for viewer in viewers))
            spent.subtract(read_meters())
            yield viewers, spent
            spent.update(read_meters())
            for task in listening:
                task.cancel()


def _next_snapshots(viewers):
    def newer_than(before):
        return lambda state: state is not before

    return asyncio.gather(*(viewer.sees(newer_than(viewer.state)) for viewer in viewers))


def patches(options, report):
    with asyncio.Runner() as loop:
        got = _in_a_hall(options, loop) | _at_a_quiz(options, loop)
    new, old = (got["A move in ferry-lines", version]["B"] for version in (V2, V1))
    report.compare("Bytes to a phone for a move in ferry-lines", "B", new, V1, old, "at most", 0.25)

    def cells(name, unit):
        old, new = got[name, V1][unit], got[name, V2][unit]
        return old, new, f"{new / old:.2f} ×"

    rows = [[name, *cells(name, "B"), *cells(name, "µs")] for name, version in got if version == V1]
    headings = ["For", "Bytes to a viewer, v1", "v2", "Ratio", "CPU µs, v1", "v2", "Ratio"]
    report.detail("Patches", headings, rows)


def _in_a_hall(options, loop):
    with Stage("tableside", options) as stage:
        tables = min(options.rooms, MAX_TABLES)
        hall = Hall(stage, tables)
        cases = {f"A move in {game}": partial(hall.match, game) for game in GAMES}
        for kind, page in ("event", "event's page"), ("projector", "projector"):
            cases[f"A guest, on the {page} of {tables} tables"] = partial(hall.arrivals, kind)
        kinds = list(product(cases, SUBPROTOCOLS))

        def one_round():
            sums = in_turns(kinds, options.turns, lambda kind: loop.run(cases[kind[0]](kind[1])))
            return {
                kind: {"B": got["bytes"] / got["count"], "µs": got["cpu"] / got["count"] * 1e6}
                for kind, got in sums.items()
            }

        return in_rounds(options, one_round)


def _at_a_quiz(options, loop):
    size, name = quizzes.Size(options.audience), f"An answer in a quiz of {options.audience}"
    with ExitStack() as stack:
        venues = [quizzes.Venue(stack, size, options, [version]) for version in SUBPROTOCOLS]
        for venue in venues:
            stack.callback(lambda room=venue.room: loop.run(room.aclose()))
            loop.run(venue.room.begin(size.seats))

        async def one_round():
            turn = asyncio.Lock()
            asked = await asyncio.gather(*(venue.one_question(turn) for venue in venues))
            return {
                (name, version): {"B": got["kB"] * 1000, "µs": got["whole"]}
                for version, got in zip(SUBPROTOCOLS, asked, strict=True)
            }

        return in_rounds(options, lambda: loop.run(one_round()))
