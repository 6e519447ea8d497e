"""What a finished match keeps, in each store: `python -m tests.bench.storage [MATCHES [COMMIT]]`.

New guests sit down, and the game's bot plays for them. The clock is then put forward until all
that expires has been cleaned up, and the store's growth is divided by the number of matches.
With a commit, its own copy of this program is run too.
"""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from redis import Redis

from protocol.requests import OpenEvent
from protocol.steps import WAKES
from rooms import deadlines
from rooms.events import lifecycle
from rooms.people.callers import OPERATOR
from rooms.play import matches
from rooms.records import DAY, TIMERS, Group, Match, Player
from server.games import bundled
from server.settings import ServerSettings
from server.worker import Worker
from tests.bench.stage import check_out
from tests.support.guests import sit_as_guest
from tests.support.redis_server import RedisServer
from tests.support.servers import Server

MOST_SEATS = 4
LATER_SECONDS = 60 * DAY


def redis_bytes(settings):
    with Redis.from_url(settings.redis_url) as redis:
        return sum(redis.memory_usage(key, samples=0) for key in set(redis.scan_iter(count=1000)))


def sqlite_bytes(settings):
    pages = "pragma_page_count(), pragma_freelist_count(), pragma_page_size()"
    with closing(sqlite3.connect(settings.database)) as db:
        query = f"SELECT (page_count - freelist_count) * page_size FROM {pages}"
        return db.execute(query).fetchone()[0]


def take_turn(draft, id):
    """Whether the match goes on."""
    match = draft.get(Match, id)
    acting = sorted(match.position.acting)
    # With no move given, the game's bot chooses. Moves at random would never finish some games.
    seat, move = (draft.chance.choice(acting), None) if acting else (None, WAKES)
    matches._play(draft, draft.get(Group, id), match, seat, move)
    return draft.get(Group, id).live


def start_match(draft, event):
    for seat in range(event.seats):
        sign_in = draft.chance.token(16).hex()
        group = sit_as_guest(draft, event.tables[1], f"Player {seat}", sign_in)
    return group.id


async def play(worker, event):
    """Its number of moves."""
    id = await worker.run(partial(start_match, event=event))
    while await worker.run(partial(take_turn, id=id)):
        pass
    return await worker.run(lambda draft: draft.get(Group, id).moves)


async def measure(settings, size_of, game, seats, count):
    """For one match: its moves, its bytes in the store, and its bytes in a backup."""
    chance, now = Random(1), 1_800_000_000.0

    def clock():
        # Each match moves every few seconds, and never after a time that would compress well.
        nonlocal now
        now += chance.uniform(0, 10 / count)
        return now

    async def sizes():
        while await worker.jobs.do_some():
            pass
        return size_of(settings), await asyncio.to_thread(backup_bytes, settings)

    worker = Worker(settings.open_store(), clock)
    async with worker.running(serving=False):
        await worker.run(bundled.publish)
        asked = OpenEvent(name="Games night", game=game, seats=seats, tables=1)
        event = await worker.run(lambda d: lifecycle.open_event(d, d.get(Player, OPERATOR), asked))
        before = await sizes()
        moves = await asyncio.gather(*(play(worker, event) for _ in range(count)))
        now += LATER_SECONDS
        due = await worker.store.read_index(TIMERS, now)
        await asyncio.gather(*(worker.run(partial(deadlines.fire, key=key)) for key in due))
        grown = [new - old for old, new in zip(before, await sizes(), strict=True)]
        return [total / count for total in (sum(moves), *grown)]


def backup_bytes(settings):
    server = Server(Path(settings.data).parent, redis_url=settings.redis_url)
    server.run("export", file := server.directory / "backup")
    return file.stat().st_size


def main(count=100, commit=None):
    print("| Game | Seats | Moves | Redis | SQLite | Backup |\n|---|---|---|---|---|---|")
    for game in bundled.games():
        counts = bundled.describe(game.id, game.files, 0).counts
        seats = max((n for n in counts if n <= MOST_SEATS), default=min(counts))
        with TemporaryDirectory() as folder, RedisServer(folder, "--appendonly", "no") as redis:
            run, data = (
                partial(measure, game=game.id, seats=seats, count=int(count)),
                f"{folder}/data",
            )
            shared = ServerSettings(data=data, redis_url=redis.url)
            moves, in_redis, in_backup = asyncio.run(run(shared, redis_bytes))
            _, in_sqlite, _ = asyncio.run(run(ServerSettings(data=data), sqlite_bytes))
        sizes = " | ".join(f"{size / 1000:.2f} kB" for size in (in_redis, in_sqlite, in_backup))
        print(f"| `{game.id}` | {seats} | {moves:.0f} | {sizes} |", flush=True)
    if commit:
        print(f"\nAt {commit}:\n", flush=True)
        with TemporaryDirectory() as folder:
            program = [sys.executable, "-m", "tests.bench.storage", str(count)]
            subprocess.run(program, cwd=check_out(commit, Path(folder)), check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
