"""A whole server's records in a dict, with a clock that moves only when it is told to."""

from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

import pytest
from msgspec import msgpack

from games.kit import Chance, Game, Text, ended, won, words
from games.runtime.engine import take_step
from protocol import frames
from protocol.codec import encode
from protocol.errors import Refusal
from protocol.requests import ChangeEvent, ChangeTable, OpenEvent
from rooms import deadlines, group_commands
from rooms.catalog import publishing
from rooms.core.draft import CommittedRefusal, Draft, Records
from rooms.events import lifecycle, table_games
from rooms.events.settings import change_settings
from rooms.lobby import seating
from rooms.pairing import pair
from rooms.people import accounts, administration, rights
from rooms.people.callers import Credentials, identify
from rooms.play import absence, outages
from rooms.play.steps import Taken
from rooms.records import TIMERS, Group, Heartbeat, Player, Version
from rooms.rounds import entrants, placing, planning
from rooms.views import topics
from server.storage import formats


class Relay(Game):
    """Seats take turns until one chooses to win. Each has a secret."""

    secrets: list[str]
    to_move: int = 0
    winner: int | None = None

    @classmethod
    def setup(cls, seats, step):
        return cls([f"secret-{seat}-{step.below(10**9)}" for seat in range(seats)])

    def moves(self, seat):
        return ["pass", "win", "raise", 1] if seat == self.to_move else []

    def play(self, seat, move, step):
        if move == "raise":
            raise RuntimeError("a designer's mistake")
        step.announce(words("{move}", move=move))
        self.winner = seat if move == "win" else None
        self.to_move = (seat + 1) % len(self.secrets)

    def view(self, seat):
        return [Text("public" if seat is None else self.secrets[seat])]

    def result(self):
        return None if self.winner is None else won(self.winner)

    def bot(self, seat, chance):
        return chance.choice(["pass", "pass", "win"])


class Ballot(Game):
    """Every seat votes at once, in two rounds."""

    votes: list[int]

    @classmethod
    def setup(cls, seats, step):
        return cls([0] * seats)

    def moves(self, seat):
        return ["yes", "no"] if self.votes[seat] == min(self.votes) else []

    def play(self, seat, move, step):
        self.votes[seat] += 1

    def view(self, seat):
        return [Text(f"{sum(self.votes)} votes")]

    def result(self):
        return ended() if min(self.votes) == 2 else None


class Broken(Relay):
    @classmethod
    def setup(cls, seats, step):
        raise RuntimeError("a designer's mistake")


class BrokenBot(Relay):
    def bot(self, seat, chance):
        return "raise"


GAMES = {
    "relay": (Relay, (2, 3, 4)),
    "pairs": (Relay, (2, 4)),
    "ballot": (Ballot, (2, 3, 4, 5, 6)),
    "broken": (Broken, (2, 4)),
    "broken-bot": (BrokenBot, (2, 4)),
}


class Person(NamedTuple):
    id: str | None
    credentials: Credentials


STRANGER = Person(None, Credentials())


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


def plain(value):
    """What a client decodes."""
    return msgpack.decode(encode(value))


class World:
    def __init__(self):
        self.now = 1_000_000.0
        self.stored = {}
        self.records = {}
        self.logs = {}
        self.emitted = []
        """The changes of the last command, each with its topics."""
        self.on_commit = lambda keys, changes: None
        self._rules = {}
        self._serials = count(1)

        self.run(accounts.open_site)
        admin = self.run(accounts.create_first_admin, "Organizer", "hash", "organizer")
        self.organizer = Person(admin.id, Credentials(("organizer",)))
        for game, (_, counts) in GAMES.items():
            self.publish(game, counts, to=publishing.CHANNELS)

    # Running commands

    def run(self, command, *args):
        chance = Chance(next(self._serials).to_bytes(8))
        draft = Draft(self.records.get, self.now, chance, lambda _, *step: self._step_game(*step))
        self.emitted = []
        try:
            value = command(draft, *args)
        except CommittedRefusal:
            self._commit(draft)
            raise
        self._commit(draft)
        return value

    def run_as(self, person, command, *args):
        return self.run(lambda draft: command(draft, identify(draft, person.credentials), *args))

    def organize(self, event, command, *args):
        def as_organizer(draft, caller):
            return command(draft, rights.own_event(draft, caller, event.id), *args)

        return self.run_as(self.organizer, as_organizer)

    def wait_with(self, people, group, seconds):
        """Let time pass while these people keep the group's page open."""
        end = self.now + seconds
        while self.now < end:
            self.run(absence.mark_present, group.id, [person.id for person in people])
            self.wait(min(10, end - self.now))

    def wait(self, seconds):
        """Let time pass, firing each deadline at its moment."""
        end = self.now + seconds
        while (timers := self.timers()) and timers[0][0] <= end:
            deadline, key = timers[0]
            self.now = max(self.now, deadline)
            before = self.stored[key]
            self.run(deadlines.fire, key)
            assert self.stored.get(key) != before, "a deadline would fire for ever"
        self.now = end

    def go_down(self, seconds):
        """Nothing runs for this long. Afterwards the heartbeat is left out, as it was before."""
        self.run(lambda draft: outages.beat(draft, self.now, busy=False))
        self.now += seconds
        for _, key in self.timers():
            self.run(deadlines.fire, key)
        self.run(lambda draft: outages.beat(draft, 0, busy=True))
        self.run(lambda draft: draft.drop(draft.get(Heartbeat, "site")))

    def _step_game(self, version, request):
        return take_step(self._rules[version], request)

    def _commit(self, draft):
        for key, record in draft.writes.items():
            if record is None:
                self.stored.pop(key, None)
                self.records.pop(key, None)
            else:
                self.stored[key] = formats.dump(record)
                self.records[key] = formats.load_record(key, self.stored[key])
        for match, move in draft.logged:
            self.logs.setdefault(match, []).append(formats.load_move(formats.dump(move)))
        for match in draft.dropped_logs:
            self.logs.pop(match, None)
        self.emitted = draft.changes
        self.on_commit(list(draft.writes), draft.changes)

    # What people do

    def publish(self, game, counts, rules=None, to=("published",), **flags):
        id = f"{game}-{next(self._serials)}"
        self._rules[id] = rules or GAMES[game][0]
        version = Version(
            id=id, game=game, title=game, summary="", counts=counts, added_at=self.now, **flags
        )
        self.run(publishing.add_version, version, {"game.py": b""}, *to)
        return id

    def guest(self, name="Guest"):
        sign_in = f"token-{next(self._serials)}"
        return Person(self.run(accounts.create_guest, name, sign_in).id, Credentials((sign_in,)))

    def account(self, name="Account"):
        sign_in = f"token-{next(self._serials)}"
        return Person(self.run(accounts.sign_up, name, "hash", sign_in).id, Credentials((sign_in,)))

    def set_organizer(self, person, organizer=True):
        player = self.reading().get(Player, person.id)
        self.run(lambda draft: administration.set_organizer(draft, player, organizer=organizer))
        return person

    def open_event(self, by=None, **settings):
        asked = OpenEvent(**{"name": "Games", "game": "relay", "seats": 4, "tables": 2} | settings)
        return self.run_as(
            by or self.organizer,
            lambda draft, caller: lifecycle.open_event(draft, caller.require_organizer(), asked),
        )

    def change(self, event, **asked):
        return self.organize(event, change_settings, ChangeEvent(**asked))

    def sit(self, person, event, table=1):
        code = event.tables[table]
        return self.run_as(
            person, lambda draft, caller: seating.sit(draft, caller.require_player(), code)
        )

    def enter(self, person, event):
        """Join an event that has rounds. Returns the group in which they play now, if any."""
        return self.run_as(
            person, lambda draft, caller: entrants.enter(draft, caller.require_player(), event.room)
        )

    def plan_round(self, event):
        """Do the slow parts of a round, and return a function that commits it."""
        plan = self.organize(event, planning.plan)
        pairing = pair(plan.asked)
        requests = self.run(planning.setup_requests, plan, pairing.groups)
        setups = [
            Taken(request, self._step_game(plan.event.played_at(placed.table).version, request))
            for placed, request in zip(pairing.groups, requests, strict=True)
        ]
        return lambda: self.organize(event, placing.open_round, plan, pairing, setups)

    def next_round(self, event):
        return self.plan_round(event)()

    def sit_in_room(self, person, event, offer=None):
        """Sit down by the room's code."""
        return self.run_as(
            person,
            lambda draft, caller: seating.sit(draft, caller.require_player(), event.room, offer),
        )

    def change_table(self, event, number, by=None, **asked):
        by = self.records[f"player:{(by or self.organizer).id}"]
        return self.organize(event, table_games.change_table, number, ChangeTable(**asked), by)

    def crowd(self, event, size, table=1):
        """New guests who sit down one after another, and the group of the last."""
        guests = [self.guest(f"Guest {number}") for number in range(1, size + 1)]
        return guests, [self.sit(guest, event, table) for guest in guests][-1]

    def send(self, person, frame, group, *fields, id=None):
        command = frame(id or f"command-{next(self._serials)}", group.id, *fields)
        self.run_as(person, group_commands.perform, command)

    def move(self, person, group, move):
        self.send(person, frames.Move, group, self.see(person, group).turn, move)

    # What there is to see

    def see(self, person, topic):
        """The first snapshot of a topic, given by its name or by its record."""
        topic = topics.parse_topic(topic if isinstance(topic, str) else topic.key)
        records = self.reading()
        audience = topics.authorize(records, identify(records, person.credentials), topic)
        return topics.snapshot(records, topic, audience)

    def reading(self):
        return Records(self.records.get, self.now)

    def fresh(self, record):
        return self.records[record.key]

    def all(self, kind):
        return [record for record in self.records.values() if isinstance(record, kind)]

    def table(self, event, number=1):
        return self.records[f"table:{event.tables[number]}"]

    def waiting(self, event, table=1):
        """The players of each waiting group at a table, oldest group first."""
        groups = self.reading().get_all(Group, self.table(event, table).waiting)
        return [group.players for group in groups]

    def heard(self, record):
        """The kinds of change that the last command told to a record's topic."""
        return [change.kind for change, subjects in self.emitted if record.key in subjects]

    def timers(self):
        scores = ((record.index_entries(), key) for key, record in self.records.items())
        return sorted((score[TIMERS], key) for score, key in scores if TIMERS in score)
