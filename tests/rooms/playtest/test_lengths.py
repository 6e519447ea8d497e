from rooms.playtest import history, lengths
from rooms.records import Version


def test_the_designers_word_gives_way_to_the_median_of_a_few_matches(world):
    version = world.reading().get(Version, world.publish("relay", (2, 3), minutes=45))
    event, told = world.open_event(seats=2), []
    for minutes in 9, 2, 4:
        players, match = world.crowd(event, 2)
        world.now += 60 * minutes
        world.move(players[0], match, "win")
        world.run(history.settle, {match.id: world.logs[match.id]})
        told.append(lengths.usual_minutes(world.reading(), version, 2))
    assert told == [45, 45, 4]
    assert lengths.usual_minutes(world.reading(), version, 3) == 45


def test_without_the_designers_word_one_match_is_enough(world):
    event = world.open_event(seats=2)
    version = world.reading().get(Version, event.version)
    players, match = world.crowd(event, 2)
    assert lengths.usual_minutes(world.reading(), version, 2) is None
    world.move(players[0], match, "win")
    world.run(history.settle, {match.id: world.logs[match.id]})
    assert lengths.usual_minutes(world.reading(), version, 2) == 1
