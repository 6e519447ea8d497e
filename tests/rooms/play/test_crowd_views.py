"""A match of many seats."""

from rooms.play.crowd_views import REDRAW_SECONDS
from tests.rooms.screens import Screens
from tests.support.room_games import Riddle, begun
from tests.support.world import plain


def texts(world, person, group):
    return [block["text"] for block in plain(world.see(person, group).view)]


def test_the_mover_sees_a_move_at_once_and_the_others_within_a_second(world):
    people, _, group = begun(world, Riddle, 30)
    world.move(people[0], group, {"guess": "a river"})
    assert texts(world, people[0], group)[1:] == ["riddle 0", "score 20"]
    assert texts(world, people[1], group) == ["riddle 0", "score 0"]
    world.wait(REDRAW_SECONDS)
    guess, *rest = texts(world, people[1], group)
    assert (guess["text"], rest) == ("a river", ["riddle 0", "score 0"])


def test_the_last_answer_shows_everyone_the_next_question_at_once(world):
    people, _, group = begun(world, Riddle, 200)
    for person in people:
        world.move(person, group, "pass")
    assert {tuple(texts(world, person, group)) for person in people} == {("riddle 1", "score 20")}


def test_one_persons_answer_goes_at_once_only_to_them_and_the_big_screen(world):
    people, _, group = begun(world, Riddle, 30)
    with Screens(world) as screens:
        mover, other = (screens.watch(person, group.key) for person in people[:2])
        big = screens.watch(world.organizer, f"screen:{group.id}")
        screens.check()
        world.move(people[0], group, "pass")
        screens.check()
    told = [[len(frame["changes"]) for frame in each.frames[1:]] for each in (mover, big, other)]
    assert told == [[1], [1], [0]]
