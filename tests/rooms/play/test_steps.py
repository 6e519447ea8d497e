"""Steps that only their mover may know of, whispers, and seats that are out."""

from protocol.errors import Code
from rooms.play import absence, announcements
from tests.rooms.screens import Screens
from tests.support.room_games import Prowl, begun
from tests.support.world import STRANGER, World, plain, refused


def sent_at_night(prowler, marks):
    """All that a sleeper, a stranger, the big screen and the dashboard get, dawn included."""

    class Rules(Prowl):
        @classmethod
        def setup(cls, seats, step):
            return cls(prowler, seats)

        def is_out(self, seat):
            return False

    world = World()
    people, event, group = begun(world, Rules, 4)
    with Screens(world) as screens:
        watched = [screens.watch(person, group.key) for person in (people[3], STRANGER)]
        screens.watch(world.organizer, f"screen:{group.id}")
        watched.append(screens.watch(world.organizer, event.key))
        screens.check()
        for mark in marks:
            world.move(people[prowler], group, mark)
            screens.check()
        for _ in range(3):
            world.run(absence.mark_present, group.id, [person.id for person in people])
            world.wait(10)
            screens.check()
    assert not world.see(STRANGER, group).concealed
    frames = [frame | {"epoch": ""} for screen in watched for frame in screen.frames]
    # Topics are refreshed in no fixed order.
    return sorted(frames, key=lambda frame: frame["topic"])


def test_nothing_tells_who_acted_or_whether_anyone_did():
    assert sent_at_night(0, []) == sent_at_night(1, [2]) == sent_at_night(2, [0, 1, 3])


def test_acting_is_empty_even_for_the_one_who_acts(world):
    (prowler, _), _, group = begun(world, Prowl, 2)
    state = world.see(prowler, group)
    assert (state.acting, plain(state.moves)) == ((), [0, 1])


def heard(world, person, group):
    return [line["text"] for line in plain(world.see(person, group).log)]


def test_a_whisper_reaches_only_its_seats_and_pushes_out_no_public_line(world):
    people, _, group = begun(world, Prowl, 12)
    for mark in range(2, 12):
        world.move(people[0], group, mark)
    world.wait_with(people, group, 30)
    marks = ["You have left a mark."] * (announcements.KEPT - 1)
    assert heard(world, people[0], group) == [*marks, "Day breaks."]
    for person in people[1], world.organizer, STRANGER:
        assert heard(world, person, group) == ["Day breaks."]


def test_a_seat_that_is_out_watches_on_and_is_not_waited_for(world):
    people, _, group = begun(world, Prowl, 3)
    world.move(people[0], group, 2)
    world.wait_with(people, group, 30)
    state = world.see(people[2], group)
    assert (state.you, state.out, state.acting, state.turn) == (2, (2,), (0, 1), None)
    assert plain(state.teams) == ["Village"] * 3
    with refused(Code.ILLEGAL_MOVE):
        world.move(people[2], group, "talk")
