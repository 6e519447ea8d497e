"""Every command in any order, with everyone watching."""

from collections import Counter
from contextlib import suppress
from functools import partial

import hypothesis
import pytest
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from protocol import frames
from protocol.errors import Refusal
from protocol.requests import AddBots, HostMatch, MovePlayer
from rooms.events import (
    hosting,
    lifecycle,
    moderation,
    organizer_actions,
    settings,
    table_games,
    tables,
)
from rooms.lobby import table_status
from rooms.people import accounts
from rooms.people.callers import Credentials
from rooms.play import absence
from rooms.records import DAY, Event, Group, Pact
from server.realtime.feed import Feed
from server.storage import formats
from tests.rooms import invariants
from tests.rooms.screens import Screens
from tests.support.guests import sit_as_guest
from tests.support.world import STRANGER, Ballot, Broken, Person, Relay, World, plain

# A number picks from whatever there is at that moment, so that few commands are wasted.
picks = st.integers(0, 59)
start_rules = st.sampled_from(["auto", "player", "organizer"])


def pick(items, number):
    return items[number % len(items)]


class Evening(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        self.world = World()
        self.screens = Screens(self.world)
        self.people = [self.world.guest("Sam") for _ in range(5)]
        self.people += [self.world.account(name) for name in ("Sam", "Ann", "Bea")]
        self.events = []
        self.pacts = {}

    def teardown(self):
        self.reached["revoked"] += self.screens.revocations
        self.screens.close()

    def attempt(self, action, *args, **keywords):
        """Anything but a refusal fails the test, and a refusal may only mark a game's fault."""
        before, result = dict(self.world.stored), None
        try:
            result = action(*args, **keywords)
        except Refusal as refusal:
            self.check_unchanged(before, refusal.code)
        self.reached.update(change.kind for change, _ in self.world.emitted)
        self.screens.check()
        return result

    def check_unchanged(self, before, code):
        after = {key: formats.dump(record) for key, record in self.world.records.items()}
        changed = {key for key, _ in before.items() ^ after.items()}
        faulted = {group.key for group in self.world.all(Group) if group.faulted}
        assert changed <= (faulted if code == "game_fault" else set())

    def organize(self, event, command, *args):
        return self.attempt(self.world.organize, event, command, *args)

    def follow(self, person, *names):
        for name in names:
            with suppress(Refusal):
                self.screens.watch(person, name)

    def event(self, number):
        return self.world.fresh(pick(self.events, number))

    def groups(self, phase):
        return [group for group in self.world.all(Group) if group.phase == phase]

    def seated(self, phase):
        return [
            (p, group) for group in self.groups(phase) for p in self.people if p.id in group.players
        ]

    def open(self, **settings):
        event = self.world.open_event(**settings)
        self.follow(self.world.organizer, event.key, f"projector:{event.id}")
        self.follow(STRANGER, *(f"table:{code}" for code in event.tables.values()))
        return event

    @initialize(first=start_rules, second=start_rules)
    def open_two_events(self, first, second):
        self.events = [self.open(seats=2, start=first), self.open(game="pairs", start=second)]
        # The evening is under way, with a result, a match and lobbies, so every rule has work.
        self.arrive([0, 1, 2, 3], 0, 0)
        self.start_all_or_update(0, organizer_actions.start_all)
        self.play([1])
        self.ask_questions(1, "convention", table=None)
        self.arrive([4, 5, 6, 7, 0], 1, 0)
        self.answer(0, 3, "dark")

    # Players

    @rule(who=st.lists(picks, min_size=1, max_size=8), which=picks, table=picks)
    def arrive(self, who, which, table):
        event = self.event(which)
        for person in (pick([*self.people, self.world.organizer], each) for each in who):
            if event.tables:
                number = pick(list(event.tables), table)
                if group := self.attempt(self.world.sit, person, event, number):
                    self.follow(person, group.key)
                    self.follow(STRANGER, group.key)

    @rule(who=st.lists(picks, min_size=1, max_size=4), which=picks)
    def arrive_by_the_rooms_code(self, who, which):
        if (event := self.event(which)).room:
            for person in (pick(self.people, each) for each in who):
                if group := self.attempt(self.world.sit_in_room, person, event):
                    self.follow(person, group.key)

    @rule(
        which=picks,
        number=st.integers(1, 2),
        game=st.sampled_from([None, "relay", "pairs"]),
        seats=st.sampled_from([None, 2, 3, 4]),
    )
    def change_a_table(self, which, number, game, seats):
        self.attempt(
            partial(self.world.change_table, game=game, seats=seats), self.event(which), number
        )

    @rule(who=picks, which=picks, name=st.sampled_from(["Sam", "Bot", " "]))
    def arrive_as_a_new_guest(self, who, which, name):
        code, token = pick(self.events, which).tables[1], f"phone-{who}"
        if group := self.attempt(self.world.run, sit_as_guest, code, name, token):
            person = Person(self.world.records[f"sign-in:{token}"].player, Credentials((token,)))
            self.people.append(person)
            self.follow(person, group.key)

    @rule(moves=st.lists(picks, min_size=1, max_size=6))
    def play(self, moves):
        for number in moves:
            offers = [
                (person, frames.Move, group, state.turn, move)
                for person, group in self.seated("playing")
                if (state := self.attempt(self.world.see, person, group))
                for move in plain(state.moves)
            ]
            if offers:
                self.attempt(self.world.send, *pick(offers, number))

    @rule(
        who=picks,
        press=st.sampled_from(
            [(frames.Start, "waiting"), (frames.Leave, "waiting"), (frames.Leave, "playing")]
        ),
    )
    def start_or_leave(self, who, press):
        frame, phase = press
        if seated := self.seated(phase):
            person, group = pick(seated, who)
            self.attempt(self.world.send, person, frame, group)

    @rule(who=st.lists(picks, min_size=1, max_size=3))
    def play_again(self, who):
        for number in who if self.seated("finished") else []:
            person, group = pick(self.seated("finished"), number)
            self.attempt(self.world.send, person, frames.Again, group)

    @rule(
        who=picks,
        which=picks,
        frame=st.sampled_from([frames.Start, frames.Leave, frames.Again, frames.Move]),
        id=st.sampled_from([None, "repeated"]),
    )
    def send_anything_to_any_group(self, who, which, frame, id):
        if groups := self.world.all(Group):
            person = pick([*self.people, self.world.organizer, STRANGER], who)
            fields = (1, "win") if frame is frames.Move else ()
            self.attempt(self.world.send, person, frame, pick(groups, which), *fields, id=id)

    @rule(
        who=picks, seat=st.integers(0, 3), action=st.sampled_from(["present", "stand_in", "back"])
    )
    def come_and_go(self, who, seat, action):
        if seated := self.seated("playing") + self.seated("waiting"):
            person, group = pick(seated, who)
            self.attempt(self.world.wait_with, [] if action == "present" else [person], group, 30)
            if action == "present":
                self.attempt(self.world.run, absence.mark_present, group.id, [person.id])
            elif action == "stand_in":
                self.attempt(self.world.send, person, frames.StandIn, group, seat)
            else:
                self.attempt(self.world.send, person, frames.TakeBack, group)

    @rule(
        which=picks,
        most=st.sampled_from([4, 1, 2]),
        tone=st.sampled_from(["dark", "light", "silly"]),
    )
    def answer(self, which, most, tone):
        if waiting := self.groups("waiting"):
            group = pick(waiting, which)
            for person in [each for each in self.people if each.id in group.players][:most]:
                self.attempt(self.world.send, person, frames.Answer, group, {"tone": tone})

    @rule(who=picks)
    def host_a_match(self, who):
        def host(draft, caller):
            return hosting.host_match(draft, caller.require_account(), HostMatch("relay"))

        if group := self.attempt(self.world.run_as, pick(self.people, who), host):
            hosted = self.world.records[f"event:{group.event}"]
            self.attempt(self.world.sit, pick(self.people, who + 1), hosted)

    @rule(who=picks)
    def sign_out(self, who):
        self.attempt(self.world.run, accounts.sign_out, pick(self.people, who).credentials)

    @rule(who=picks, which=picks, dropped=picks)
    def look_elsewhere(self, who, which, dropped):
        if watches := self.screens.watches:
            self.screens.unwatch(*pick(watches, dropped))
        person = pick([self.world.organizer, *self.people], who)
        self.follow(person, pick([*self.world.all(Group), *self.events], which).key)

    # The organizer

    @rule(
        which=picks,
        start=st.none() | start_rules,
        access=st.sampled_from(["anyone", None, "signed_in"]),
        spectators=st.sampled_from(["anyone", None, "organizer"]),
        names=st.sampled_from([None, "typed", "generated"]),
        turn_seconds=st.sampled_from([None, 0, 15]),
        paused=st.sampled_from([False, None, False, True]),
    )
    def change_rules(self, which, **asked):
        self.attempt(self.world.change, self.event(which), **asked)

    @rule(
        which=picks,
        number=st.integers(1, 3),
        command=st.sampled_from(
            [
                tables.reset_table,
                tables.add_tables,
                tables.delete_table,
                tables.renew_code,
            ]
        ),
    )
    def change_tables(self, which, number, command):
        self.organize(self.event(which), command, number)

    @rule(
        which=picks,
        command=st.sampled_from([organizer_actions.start_all, table_games.update_versions]),
    )
    def start_all_or_update(self, which, command):
        self.organize(self.event(which), command)

    @rule(who=picks, where=picks, bots=st.booleans())
    def move_a_player_or_add_bots(self, who, where, bots):
        person, origin = pick(self.seated("waiting") or [(self.people[0], None)], who)
        event = self.world.reading().get(Event, origin.event) if origin else self.event(where)
        places = [{"group": group.id} for group in self.groups("waiting")]
        place = pick([*places, {"table": 1}, {"table": 2}], where)
        if bots:
            self.organize(
                event, organizer_actions.fill_with_bots, AddBots(pick([None, 1], who), **place)
            )
        else:
            self.organize(event, organizer_actions.move_player, MovePlayer(person.id, **place))

    @rule(who=picks, which=picks, action=st.sampled_from(["rename", "remove", "readmit"]))
    def moderate(self, who, which, action):
        name = ["Sam"] if action == "rename" else []
        self.organize(
            self.event(which), getattr(moderation, action), pick(self.people, who).id, *name
        )

    @rule(
        which=picks,
        setting=st.sampled_from(["convention", "one-shot", None]),
        table=st.sampled_from([None, 1]),
    )
    def ask_questions(self, which, setting, table):
        if table:
            self.organize(self.event(which), settings.set_table_session_zero, table, setting)
        else:
            self.attempt(self.world.change, self.event(which), session_zero=setting)

    @rule(which=picks)
    def end_a_match(self, which):
        if playing := self.groups("playing"):
            group = pick(playing, which)
            self.organize(
                self.world.reading().get(Event, group.event), organizer_actions.end_match, group.id
            )

    @rule(which=picks, shared=st.booleans())
    def share_the_projector(self, which, shared):
        event = self.organize(self.event(which), organizer_actions.share_projector, shared)
        if shared:
            self.follow(STRANGER, f"projector:{event.id}:{event.projector_key}")
        self.organize(event, organizer_actions.note_printed_address, f"http://venue.test:{which}")

    @rule(which=picks)
    def replace_an_event(self, which):
        old = self.event(which)
        if new := self.attempt(self.open, game=old.game, seats=old.seats):
            self.organize(old, lifecycle.delete_event)
            self.events[which % 2] = new
            self.arrive(list(range(5)), which, 0)

    # The world around them

    @rule(
        game=st.sampled_from(["relay", "pairs"]),
        counts=st.sampled_from([(3,), (2, 3, 4), (2, 4), (1, 2, 4)]),
        rules=st.sampled_from([Relay, Ballot, Broken]),
    )
    def move_a_channel(self, game, counts, rules):
        self.attempt(self.world.publish, game, counts, rules)

    @rule(seconds=st.sampled_from([2, 60, 2, 60, 400, 2 * DAY]))
    def let_time_pass(self, seconds):
        # The organizer's sign-in would run out, and end the evening early.
        organizer = self.world.records[f"player:{self.world.organizer.id}"]
        self.world.run(accounts.sign_in, organizer, *self.world.organizer.credentials.sign_ins)
        self.attempt(self.world.wait, seconds)

    @invariant()
    def all_is_well(self):
        invariants.check_all(self.world)
        for pact in self.world.all(Pact):
            assert self.pacts.setdefault(pact.id, pact) == pact, "a sealed pact changed"
        self.screens.check()
        for group in self.world.all(Group):
            table = self.world.records[f"table:{group.table}"]
            event = self.world.records[f"event:{group.event}"]
            waits = group.phase == "waiting"
            self.reached["won"] += bool(group.result and group.result.winners)
            self.reached["overflow"] += waits and len(table.waiting) > 1
            self.reached["outgrown"] += waits and table_status.is_outgrown(
                self.world.reading(), event
            )
            self.reached["held"] += bool(group.held_for)


def run_evenings():
    reached = Counter()
    quick = hypothesis.settings(
        max_examples=60,
        stateful_step_count=40,
        # Shrinking a failure takes minutes. To get a short one, add `Phase.shrink`.
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
    run_state_machine_as_test(lambda: Evening(reached), settings=quick)
    return reached


def test_any_evening_keeps_the_records_in_step_and_every_watcher_current():
    reached = run_evenings()
    states = {"won", "overflow", "outgrown", "held", "revoked"}
    changes = {"moved", "finished", "paused", "deleted", "updated", "away", "answered"}
    assert states | changes <= set(+reached)


def test_the_rarer_turns_of_an_evening_keep_every_watcher_current_too():
    """Chance reaches these only now and then."""
    evening = Evening(Counter())
    evening.open_two_events("auto", "auto")
    for step, *arguments in [
        (evening.come_and_go, 1, 0, "stand_in"),
        (evening.come_and_go, 0, 0, "present"),
        (evening.moderate, 2, 0, "rename"),
        (evening.change_tables, 0, 1, tables.renew_code),
        (evening.play, [2]),
        (evening.answer, 0, 4, "light"),
        (evening.change_tables, 1, 1, tables.reset_table),
    ]:
        step(*arguments)
        evening.all_is_well()
    evening.teardown()
    rare = {"stood_in", "returned", "renamed", "code_changed", "faulted", "sealed", "reset"}
    assert rare <= set(evening.reached)


def test_a_feed_that_does_not_look_at_its_audiences_again_is_caught(monkeypatch):
    monkeypatch.setattr(Feed, "touch", lambda feed, key, foreign: None)
    with pytest.raises(AssertionError, match=r"out of date|snapshot failed"):
        run_evenings()
