"""Fills Redis with finished matches: one is played by the real rules, and copied under new ids.

The copies differ as a year's matches would: in version, event, length, winner and feedback.
"""

import asyncio
from functools import partial
from random import Random
from secrets import token_hex
from tempfile import TemporaryDirectory

import msgpack
from msgspec.structs import replace
from redis import Redis

from games.runtime import folder
from protocol.requests import GiveFeedback, OpenEvent
from protocol.steps import Result
from rooms.catalog import publishing
from rooms.events import lifecycle
from rooms.people.callers import OPERATOR
from rooms.play import absence, matches
from rooms.playtest import feedback, history
from rooms.records import Event, Group, Match, Migration, Player, Seat, Version, VersionFiles
from server.games import bundled
from server.jobs.history import MIGRATION
from server.settings import ServerSettings
from server.worker import Worker
from tests.bench.launcher import GAME
from tests.support.guests import sit_as_guest
from tests.support.servers import wait_until

MOVES = 5
AT_ONCE = 100
"""Also the matches of one event."""
VERSIONS = 5
TYPICAL_SECONDS = 600
MATCHES_TO_A_FEEDBACK = 5
MATCHES_TO_A_REGULAR = 50
REGULARS = 5
"""Each plays in one match of `MATCHES_TO_A_REGULAR`, and has the id `regular0` and so on."""


def fill(redis_url, count):
    with TemporaryDirectory() as unused:
        asyncio.run(_fill(ServerSettings(data=unused, redis_url=redis_url), count))
    with Redis.from_url(redis_url) as redis:
        # Or the rewriting of its log would be counted against the moves.
        wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])


async def _fill(settings, count):
    worker = Worker(settings.open_store())
    async with worker.running(serving=False):
        id = (await _play_one(worker)).id
        log = await worker.background.read_log(id)
        for start in range(1, count, AT_ONCE):
            numbers = range(start, min(start + AT_ONCE, count))
            await worker.background.run(partial(_copy, id, log, numbers, count))
        await worker.run(partial(history.settle, logs={id: log}))
        await worker.run(lambda draft: draft.put(Migration(id=MIGRATION, indexes=())))
        assert await worker.store.count("matches:top-card") == count


def _copy(id, log, numbers, count, draft):
    group, match = draft.get(Group, id), draft.get(Match, id)
    guests = draft.get_all(Player, group.players)
    age = numbers.start * VERSIONS // count
    version = replace(draft.get(Version, group.version), id=f"past{age}", number=2 + age)
    event = replace(draft.get(Event, group.event), id=draft.new_id(), tables={}, deleted=True)
    draft.put(version)
    draft.put(replace(draft.get(VersionFiles, group.version), id=version.id))
    draft.put(event)

    chance, copies = Random(numbers.start), []
    for number in numbers:
        players = [replace(guest, id=draft.new_id()) for guest in guests]
        if (regular := number % MATCHES_TO_A_REGULAR) < REGULARS:
            players[0] = replace(guests[0], id=f"regular{regular}")
        began = group.started_at - (count - number) * 60
        copy = replace(
            group,
            id=draft.new_id(),
            event=event.id,
            version=version.id,
            seats=tuple(Seat(draft.put(each).id, each.name) for each in players),
            opened_at=began,
            started_at=began,
            finished_at=began + TYPICAL_SECONDS * chance.lognormvariate(0, 0.5),
            moves=chance.randrange(20, 80),
            result=Result("won", (chance.randrange(len(players)),)),
        )
        copies.append(draft.put(copy))
        draft.put(replace(match, id=copy.id))
    history.settle(draft, {copy.id: log for copy in copies})
    for copy in copies[::MATCHES_TO_A_FEEDBACK]:
        given = GiveFeedback(chance.randint(1, 5), chance.randint(1, 5), True, "It was close.")
        feedback.give_feedback(draft, draft.get(Player, copy.players[0]), copy.id, given)


async def _play_one(worker):
    def open_event(draft):
        files = folder.read_files(GAME)
        version = bundled.describe("top-card", files, draft.now)
        publishing.add_version(draft, version, files, "published", "latest")
        asked = OpenEvent(name="Last year", game="top-card", seats=4, tables=1)
        return lifecycle.open_event(draft, draft.get(Player, OPERATOR), asked)

    def take_turn(draft):
        match = draft.get(Match, group.id)
        [seat] = match.position.acting
        card, *_, stop = msgpack.unpackb(match.position.moves[seat])
        move = stop if match.step + 1 == MOVES else card
        playing, turn = draft.get(Group, group.id), match.turns[seat].token
        matches.move(draft, playing, seat, turn, move, show_mover=absence.take_back)

    code = (await worker.run(open_event)).tables[1]
    for seat in range(4):
        guest = {"name": f"Guest {seat}", "sign_in_id": token_hex(16)}
        group = await worker.run(partial(sit_as_guest, code=code, **guest))
    for _ in range(MOVES):
        await worker.run(take_turn)
    return group
