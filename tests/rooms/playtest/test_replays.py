import pytest
from msgspec.structs import replace

from games.runtime.engine import take_step
from protocol import frames
from protocol.codec import encode
from protocol.errors import Code
from rooms.catalog import membership
from rooms.events import organizer_actions
from rooms.people.callers import Credentials
from rooms.playtest import history, replays
from rooms.records import Game, Player, Version
from tests.support.room_games import Riddle, begun
from tests.support.world import STRANGER, Person, Relay, plain, refused


def finished_match(world, players=None):
    event = world.open_event(seats=2)
    players = players or [world.guest("Ada"), world.guest("Ben")]
    group = [world.sit(player, event) for player in players][-1]
    for player, move in zip(players * 2, ["pass", 1, "win"], strict=False):
        world.wait(5)
        world.move(player, group, move)
    return players, world.fresh(group)


def member(world, game="relay"):
    person = world.account(f"Designer of {game}")
    world.run(
        lambda draft: membership.set_member(
            draft, draft.get(Game, game), draft.get(Player, person.id), member=True
        )
    )
    return person


def authorize(world, person, group, seat=None):
    return world.run_as(person, replays.authorize, world.fresh(group), seat)


def play_again(world, replay, rules=Relay):
    """What is shown of each step, and the last outcome."""
    steps, state = [], b""
    script = history.script_of(world.reading(), replay.match, world.logs[replay.group.id])
    for number in range(replay.match.step + 1):
        request = replays.step_request(replay, script, number, state)
        outcome = take_step(rules, request)
        steps.append(replays.visible_step(replay, request, outcome))
        state = outcome.position.state
    return steps, outcome


def test_a_replay_ends_in_the_stored_position(world):
    (ada, _), group = finished_match(world)
    replay = authorize(world, ada, group)
    steps, last = play_again(world, replay)
    assert last.position == replay.match.position
    assert [(step.time, step.acting) for step in steps] == [
        (0, (0,)),
        (5, (1,)),
        (10, (0,)),
        (15, ()),
    ]
    assert replays.ends_as_played(replay, last)
    other = replace(last.position, public_view=last.position.views[0])
    assert not replays.ends_as_played(replay, replace(last, position=other))


def test_players_and_the_organizer_get_names_and_only_the_public_view(world):
    players, group = finished_match(world)
    for person in [*players, world.organizer]:
        replay = authorize(world, person, group)
        assert [seat.name for seat in replays.seats(replay)] == ["Ada", "Ben"]
        sent = encode(play_again(world, replay)[0])
        assert b"public" in sent
        assert b"secret" not in sent
        assert replay.match.seed not in sent
        for seat in (0, 1):
            with refused(Code.FORBIDDEN):
                authorize(world, person, group, seat)


def test_a_member_gets_any_seats_view_but_no_names(world):
    _, group = finished_match(world)
    designer = member(world)
    for seat in (0, 1):
        replay = authorize(world, designer, group, seat)
        assert f"secret-{seat}".encode() in encode(play_again(world, replay)[0])
        assert [(s.name, s.named) for s in replays.seats(replay)] == [
            ("Seat 1", False),
            ("Seat 2", False),
        ]
    for seat in (-1, 2):
        with refused(Code.INVALID):
            authorize(world, designer, group, seat)


def test_a_member_who_played_gets_names_even_while_the_browser_holds_a_guest(world):
    designer, guest = member(world), world.guest()
    _, group = finished_match(world, [designer, world.guest()])
    both = Person(None, Credentials(designer.credentials.sign_ins + guest.credentials.sign_ins))
    assert authorize(world, both, group, 1).rights == (True, True)


def test_those_who_left_may_replay_once_the_match_is_over(world):
    (ada, ben), group = world.crowd(world.open_event(seats=2), 2)
    world.send(ada, frames.Leave, group)
    for person in (ada, ben, member(world), world.organizer):
        with refused(Code.NOT_READY):
            authorize(world, person, group)
    world.send(ben, frames.Leave, group)
    assert world.run_as(ada, replays.may_replay, world.fresh(group))


@pytest.mark.parametrize(
    ("who", "code"),
    [
        (lambda _: STRANGER, Code.SIGN_IN_REQUIRED),
        (lambda world: world.guest(), Code.FORBIDDEN),
        (lambda world: world.account(), Code.FORBIDDEN),
        (lambda world: member(world, "ballot"), Code.FORBIDDEN),
    ],
)
def test_everyone_else_is_refused(world, who, code):
    _, group = finished_match(world)
    person = who(world)
    assert not world.run_as(person, replays.may_replay, group)
    with refused(code):
        authorize(world, person, group)


def test_a_version_can_forbid_replays_to_all(world):
    (ada, _), group = finished_match(world)
    world.run(lambda draft: draft.put(replace(draft.get(Version, group.version), replay=False)))
    for person in (ada, member(world), world.organizer):
        assert not world.run_as(person, replays.may_replay, group)


def test_texts_latecomers_and_the_clock_are_played_again(world):
    (ada, ben), event, group = begun(world, Riddle, 2, latecomers=True)
    world.move(ada, group, {"guess": "a rude word"})
    world.wait(3)
    world.move(ben, group, {"guess": "a river"})
    cy = world.guest("Cy")
    world.sit(cy, event)
    rude = plain(world.see(ada, group).view)[0]["text"]
    world.organize(event, organizer_actions.strike_text, group.id, rude["id"])
    world.wait_with([ada, ben, cy], group, 60)

    replay = authorize(world, ada, group)
    steps, last = play_again(world, replay, Riddle)

    assert last.position.state == replay.match.position.state
    assert replays.ends_as_played(replay, last)
    assert b"a river" in encode(steps)
    assert b"rude" not in encode(steps)
    assert [(step.seats, step.woke) for step in steps[2:]] == [(2, False), (3, False), (3, True)]
