import pytest

from protocol import frames
from protocol.errors import Code
from protocol.requests import ChangeEvent, HostMatch
from protocol.session_zero import Edits, NewQuestion, Option
from rooms.events import hosting, lifecycle, quotas, settings
from rooms.people import rate_limits, rights
from rooms.records import DAY, Event, Group, HostedMatches
from tests.support.world import refused

OPTIONS = tuple(Option(f"o{number}", "🎲" * 100) for number in range(20))
LARGEST = Edits(
    questions=tuple(NewQuestion(f"q{n}", "choice", False, OPTIONS, "🎲" * 300) for n in range(50))
)


@pytest.fixture
def host(world):
    return world.account("Host")


def open_match(world, host, questions=None):
    asked = HostMatch("relay", session_zero=questions)
    group = world.run_as(
        host, lambda draft, caller: hosting.host_match(draft, caller.account, asked)
    )
    return world.reading().get(Event, group.event)


def fill_quota(world, host):
    events = []
    with refused(Code.LIMIT):
        for _ in range(20):
            events.append(open_match(world, host, LARGEST))
    return events


def test_an_accounts_questions_take_no_more_than_its_quota_and_deleting_frees_them(world, host):
    events = fill_quota(world, host)
    assert sum(map(len, world.stored.values())) < 1.05 * quotas.MAX_QUESTION_BYTES
    open_match(world, world.account("Another"), LARGEST)

    world.run(lifecycle.delete_event, events[0])

    assert len(world.stored[events[0].key]) < 1000
    open_match(world, host, LARGEST)


def test_questions_that_are_added_later_count_too(world, host):
    events, plain = fill_quota(world, host), open_match(world, host)
    with refused(Code.LIMIT):
        world.run(settings.change_settings, plain, ChangeEvent(session_zero=LARGEST))
    with refused(Code.LIMIT):
        world.run(settings.set_table_session_zero, plain, 1, LARGEST)

    world.run(settings.change_settings, events[0], ChangeEvent(session_zero=False))
    world.run(settings.set_table_session_zero, plain, 1, LARGEST)


def test_an_account_has_only_so_many_open_until_they_close(world, host, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_HOSTED", 3)
    for _ in range(3):
        open_match(world, host)
    with refused(Code.LIMIT):
        open_match(world, host)

    world.wait(3 * DAY)

    assert world.all(HostedMatches) == []
    open_match(world, host)


def test_an_admin_may_delete_a_hosted_match_but_not_run_it(world, host):
    code = open_match(world, host).id

    def find(person, **options):
        return world.run_as(person, lambda d, caller: rights.own_event(d, caller, code, **options))

    assert find(world.organizer, or_admin=True).id == code
    with refused(Code.FORBIDDEN):
        find(world.organizer)
    with refused(Code.FORBIDDEN):
        find(world.account("Another"), or_admin=True)


def test_the_pacts_of_a_host_grow_only_so_fast(world, host):
    open_match(world, host, LARGEST)
    (group,) = world.all(Group)

    def answer(times):
        for _ in range(times):
            world.send(host, frames.Answer, group, {"q0": "o0"})

    answer(25)
    with refused(Code.LIMIT):
        answer(25)

    world.now += DAY
    answer(1)


def test_an_organizer_has_a_limit_of_open_events_and_an_admin_has_none(world):
    organizer = world.set_organizer(world.account())
    events = [world.open_event(by=organizer) for _ in range(quotas.MAX_EVENTS)]
    with refused(Code.LIMIT):
        world.open_event(by=organizer)
    world.run(lifecycle.delete_event, events[0])
    world.open_event(by=organizer)
    for _ in range(quotas.MAX_EVENTS + 1):
        world.open_event()


def test_an_organizer_who_keeps_deleting_events_gets_new_tables_only_with_time(world):
    organizer, limit = world.set_organizer(world.account()), rate_limits.NEW_TABLES
    for _ in range(limit.burst // 25):
        world.run(lifecycle.delete_event, world.open_event(by=organizer, tables=25))
    with refused(Code.LIMIT):
        world.open_event(by=organizer, tables=1)
    world.wait(limit.seconds)
    world.open_event(by=organizer, tables=1)


def test_an_organizers_questions_have_a_quota_too(world):
    organizer = world.set_organizer(world.account())
    event = world.open_event(by=organizer)
    with refused(Code.LIMIT):
        for _ in range(20):
            world.open_event(by=organizer, session_zero=LARGEST)
    with refused(Code.LIMIT):
        world.organize(event, settings.set_table_session_zero, 1, LARGEST)
