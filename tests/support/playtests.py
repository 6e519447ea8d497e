"""The records of past playtests, in numbers that would take too long to play."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from msgspec.structs import replace

from games.kit import Chance
from protocol.feedback import FeedbackQuestion
from protocol.options import Option
from protocol.steps import EMPTY_LIST, Position, Result
from protocol.tallies import TallyMark
from rooms.core.draft import Draft, Records
from rooms.playtest import entry_keys, feedback, history, report, tally_figures
from rooms.records import (
    Event,
    Feedback,
    Game,
    Group,
    InitialMarks,
    Match,
    Player,
    Seat,
    Sums,
    Version,
    VersionFiles,
)
from server.settings import ServerSettings
from server.worker import Worker

QUESTIONS = (
    FeedbackQuestion("pace", "How was the game's length?", "scale", ends=("Too short", "Too long")),
    FeedbackQuestion("plan", "Did you have a plan of your own?", "yes_no"),
    FeedbackQuestion("best", "What was the best part?", "choice", ("Drafting", "Scoring", "Art")),
    FeedbackQuestion("cut", "Which card would you cut?", "text"),
)
OPTIONS = {
    "length": Option("Length", "full", {"short": "Short game", "full": "Full game"}),
    "rain": Option("Rainy day", False),
}


class History:
    """Each match and each feedback comes a little later than the one before."""

    def __init__(self, game="liars-dice", now=1_700_000_000):
        self.game, self.now = game, now
        self.records = {}
        self._serials = count(1)

    def version(self, number, **fields):
        known = {"title": "Game", "summary": "", "counts": (2, 3, 4), "added_at": self.now}
        version = self._add(Version, game=self.game, number=number, **known | fields)
        self._add(VersionFiles, id=version.id, files={})
        return version

    def event(self, name="Games night", **fields):
        rules = {"seats": 4, "start": "auto", "access": "anyone", "spectators": "anyone"}
        origin = {"organizer": "operator", "game": self.game, "channel": "playtest", "version": ""}
        return self._add(Event, name=name, opened_at=self.now, **rules | origin | fields)

    def player(self, name="Guest", **fields):
        return self._add(Player, name=name, **fields)

    def match(self, version, event, result=(0,), players=2, seconds=60, marks=(), **fields):
        """`result` is the winners, another kind of result, a `Result`, or None while it runs."""
        self.now += 100
        if result is not None:
            ended = Result("won", result) if isinstance(result, tuple) else result
            ended = Result(ended) if isinstance(ended, str) else ended
            fields |= {"phase": "finished", "result": ended, "finished_at": self.now + seconds}
        group = self._add(
            Group,
            event=event.id,
            game=self.game,
            version=version.id,
            table="table",
            table_number=1,
            number=1,
            opened_at=self.now,
            started_at=self.now,
            **{"phase": "playing", "seats": (Seat(None, "Guest"),) * players} | fields,
        )
        nothing = (EMPTY_LIST,) * len(group.seats)
        position = Position(b"state", EMPTY_LIST, nothing, nothing, (), group.result)
        unplayed = {"seed": b"seed", "step": 0, "turns": (), "announcements": ()}
        self._add(Match, id=group.id, position=position, moved_at=self.now, **unplayed)
        if marks:
            self._add(InitialMarks, id=group.id, marks=tuple(TallyMark(*mark) for mark in marks))
        return group

    def feedback(self, match, player=None, **answers):
        self.now += 1
        player = player or self.player()
        return self._add(
            Feedback,
            id=feedback.feedback_id(match.id, player.id),
            match=match.id,
            player=player.id,
            game=self.game,
            version=match.version,
            event=match.event,
            written_at=self.now,
            **{"fun": None, "clarity": None, "again": None, "comment": ""} | answers,
        )

    def run(self, command, *args):
        draft = Draft(self.records.get, self.now, Chance(b""), None)
        command(draft, *args)
        self.records |= draft.writes
        self.records = {key: record for key, record in self.records.items() if record}

    def add_up(self, draft):
        """What a server does with these records as they come."""
        history.settle(draft, {match.id: [] for match in self.all(Group)})
        for given in self.all(Feedback):
            feedback.store(draft, given)

    def entries(self, by="version", with_bots=False, version=""):
        self.run(self.add_up)
        own = entry_keys.report_id(self.game, by, with_bots=with_bots, version=version)
        found = report.current_sums(self.reading(), self.ids(Sums), self.ids(Group))
        return report.entries(self.reading(), [e for e in found if e.id.startswith(f"{own}.")], by)

    def tallies(self, entry):
        return list(tally_figures.read(self.reading(), entry.sums.id).tables())

    def reading(self):
        return Records(self.records.get, self.now)

    def all(self, kind):
        return [record for record in self.records.values() if isinstance(record, kind)]

    def ids(self, kind):
        return [record.id for record in self.all(kind)]

    def store_in(self, server):
        def put(draft):
            game = draft.get(Game, self.game)
            draft.put(replace(game, versions=game.versions + len(self.all(Version))))
            for record in self.records.values():
                draft.put(record)
            self.add_up(draft)

        async def store():
            settings = ServerSettings(data=str(server.data), redis_url=server.redis_url)
            worker = Worker(settings.open_store())
            async with worker.running(serving=False):
                await worker.run(put)

        # In a thread, since Playwright's event loop occupies this one.
        with ThreadPoolExecutor() as threads:
            threads.submit(asyncio.run, store()).result()

    def _add(self, kind, id=None, **fields):
        record = kind(id=id or f"past{next(self._serials)}", **fields)
        self.records[record.key] = record
        return record
