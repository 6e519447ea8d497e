"""What an answer costs in a quiz, as the room grows. The game is in a child process."""

import asyncio
import csv
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from games.runtime.folder import bundled
from server.api_client import NEWEST_FIRST
from tests.bench import meters
from tests.bench.report import Row, verdict
from tests.bench.rounds import in_rounds
from tests.bench.stage import PlainServer
from tests.support.quiz_room import QuizRoom, copy_of_quiz, is_revealed, tiles
from tests.support.redis_server import RedisServer

FEW = 10
ANSWERING_SECONDS = 2


class Size(NamedTuple):
    seats: int
    workers: int = 1

    def __str__(self):
        return f"{self.seats} seats" + " over two workers" * (self.workers > 1)


class Venue:
    """A room with a Redis and workers of its own, so that the system counts their CPU apart."""

    def __init__(self, stack, size, options, subprotocols=NEWEST_FIRST):
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="tableside-bench-")))
        with meters.pinned(meters.SERVER_CORE):
            redis = RedisServer(folder / "redis", "--appendfsync", options.fsync)
            stack.enter_context(redis)
            servers = [
                stack.enter_context(PlainServer(folder / str(number), redis_url=redis.url))
                for number in range(size.workers)
            ]
        game = copy_of_quiz(folder / "quiz", _unhurried_sample())
        self.room = QuizRoom(servers, game, subprotocols)
        self._pids = [redis.process.pid, *(server.process.pid for server in servers)]

    async def one_question(self, turn):
        """From its first answer to the next question. Only one room at a time has the `turn`."""
        phones = self.room.phones
        async with turn:
            began = self._meters()
            await asyncio.sleep(ANSWERING_SECONDS)
            rested = self._meters()
            waits = await asyncio.gather(*map(self._answer, range(len(phones))))
            await self.room.all_see(is_revealed)
            revealed = self._meters()
        counted = sum(tile["count"] for tile in tiles(self.room.screen.state))
        await self.room.all_see(lambda state: tiles(state) and not is_revealed(state))
        resting, answering, whole = rested - began, revealed - rested, self._meters() - rested
        idle = resting["cpu"] / resting["seconds"] * answering["seconds"]
        return Counter(
            {
                "whole": whole["cpu"] / len(phones) * 1e6,
                "answering": answering["cpu"] / len(phones) * 1e6,
                "net": (answering["cpu"] - idle) / len(phones) * 1e6,
                "kB": whole["bytes"] / len(phones) / 1000,
                "snapshots": whole["snapshots"] / len(phones),
                "slowest": max(wait for wait in waits if wait) * 1000,
                "refused": waits.count(None),
                "lost": len(phones) - waits.count(None) - counted,
            }
        )

    async def _answer(self, seat):
        """The seconds until it is acknowledged, or None if it is refused."""
        phone = self.room.phones[seat]
        await asyncio.sleep(ANSWERING_SECONDS * (seat + 1) / len(self.room.phones))
        sent, moves = time.perf_counter(), phone.state["moves"]
        refused = await phone.answer(moves[seat % len(moves)])
        return None if refused else time.perf_counter() - sent

    def _meters(self):
        return Counter(
            cpu=meters.cpu_seconds(self._pids),
            seconds=time.perf_counter(),
            bytes=sum(phone.received for phone in self.room.phones),
            snapshots=sum(phone.snapshots for phone in self.room.phones),
        )


def quiz(options, report):
    few, half, full = Size(FEW), Size(options.audience // 2), Size(options.audience)
    spread = Size(options.audience, workers=2)
    failed = Counter()
    with asyncio.Runner() as loop, ExitStack() as stack:
        venues = {size: Venue(stack, size, options) for size in (few, half, full, spread)}
        for size, venue in venues.items():
            stack.callback(lambda room=venue.room: loop.run(room.aclose()))
            loop.run(venue.room.begin(size.seats))

        async def one_round():
            turn, sums = asyncio.Lock(), {size: Counter() for size in venues}
            for _ in range(options.questions):
                asked = (venue.one_question(turn) for venue in venues.values())
                for size, got in zip(venues, await asyncio.gather(*asked), strict=True):
                    sums[size].update(got)
            failed.update(refused=sums[spread]["refused"], lost=sums[spread]["lost"])
            return {
                str(size): {name: value / options.questions for name, value in own.items()}
                for size, own in sums.items()
            }

        got = in_rounds(options, lambda: loop.run(one_round()))

    def compare(measure, unit, figure, size, bound):
        ours, theirs = got[str(size)][figure], got[str(few)][figure]
        report.compare(f"{measure}, {size}", unit, ours, str(few), theirs, "at most", bound)

    compare("CPU for each answer", "µs", "net", half, 2)
    compare("CPU for each answer", "µs", "net", full, 3)
    compare("Bytes to one phone for a question", "kB", "kB", full, 3)
    sent = options.rounds * options.questions * spread.seats
    failures = f"{failed['refused']} refused and {failed['lost']} lost, of {sent:,}"
    met = verdict(not any(failed.values()))
    report.rows.append(Row(f"Answers, {spread}", failures, "", "", "none", met))
    columns = {
        "net": "CPU µs an answer",
        "answering": "With idling",
        "whole": "Until the next question",
        "kB": "kB to a phone",
        "snapshots": "Snapshots",
        "slowest": "Slowest reply, ms",
    }
    rows = [[size, *(own[name] for name in columns)] for size, own in got.items()]
    report.detail("A quiz", ["Room", *columns.values()], rows)


def _unhurried_sample():
    """The bundled questions, with time enough for each room to wait for its turn."""
    with (bundled()["quiz-show"] / "questions.csv").open(encoding="utf-8", newline="") as file:
        return [row | {"seconds": 600} for row in csv.DictReader(file)]
