"""What holds of the records after any command."""

from rooms.core import rosters
from rooms.lobby import table_status
from rooms.records import Answers, Event, GameEvents, Group, Match, Pact, Player, Presence, Table
from rooms.session_zero import questionnaire


def check_all(world):
    records = world.reading()
    for group in world.all(Group):
        check_group(records, group)
        check_session_zero(records, group)
    for table in world.all(Table):
        # A table that got a new code lives on under that one.
        if records.get(Event, table.event).tables.get(table.number, table.id) == table.id:
            place = (table.event, table.number)
            groups = [each for each in world.all(Group) if (each.event, each.table_number) == place]
            check_table(records, table, groups)
    for event in world.all(Event):
        check_event(records, event, [each for each in world.all(Table) if each.event == event.id])
    for player in world.all(Player):
        check_player(player, [group for group in world.all(Group) if player.id in group.players])
    for match in world.all(Match):
        check_match(match, records.get(Group, match.id), world.logs.get(match.id, []))


def check_group(records, group):
    event = records.get(Event, group.event)
    people, played = [*group.players, *group.held_for], event.played_at(group.table_number)
    seats = played.seats
    assert len(group.seats) + len(group.held_for) <= seats or group.phase != "waiting", "too many"
    assert len(set(people)) == len(people)
    # A seat with no name is shown by its number.
    named = [seat.name for seat in group.seats if seat.name]
    assert len(set(named)) == len(named)
    assert not (group.live and set(group.players) & set(event.removed)), "a removed player sits"
    presence = records.find(Presence, group.id)
    if group.live and group.players:
        assert set(group.players) <= set(presence.leases), "nobody would notice an absence"
    assert group.live or not presence
    assert bool(records.find(Match, group.id)) == (group.phase in ("playing", "finished"))
    if group.phase != "waiting":
        assert not group.held_for
        return
    assert not event.paused, "someone waits at a paused event"
    assert group.seats
    assert group.game == played.game
    assert group.deadline or not group.held_for, "a seat is held for ever"
    if event.access == "signed_in":
        assert not any(player.guest for player in records.get_all(Player, group.players))
    if event.start == "auto" and len(group.seats) == seats:
        held_up = group.faulted or questionnaire.count_unanswered(records, event, group)
        assert held_up or table_status.is_outgrown(records, event, group.table_number), (
            "a full group did not start"
        )


def check_session_zero(records, group):
    if answers := records.find(Answers, group.id):
        assert questionnaire.open_questions(records.get(Event, group.event), group), (
            "answers were left behind"
        )
        assert set(answers.sheets) <= set(group.players), "answers stayed without their author"
    pact = records.find(Pact, group.id)
    assert bool(pact) == group.sealed
    assert not pact or pact.pooled.respondents == group.respondents >= 2


def check_table(records, table, groups):
    seats = records.get(Event, table.event).played_at(table.number).seats
    waiting = [each for each in groups if each.phase == "waiting"]
    waiting.sort(key=lambda group: group.number)
    assert rosters.waiting_at(records, table) == waiting
    assert list(table.waiting.items()) == [
        (group.id, free)
        for group in waiting
        if (free := seats - len(group.seats) - len(group.held_for)) or group.id in table.waiting
    ]
    paged = [group for group in waiting if group.id not in table.waiting]
    assert table.overflow.waiting == len(paged)
    assert table.overflow.people_waiting == sum(len(group.players) for group in paged)
    playing = [each.id for each in groups if each.phase == "playing" and each.table == table.id]
    assert sorted(rosters.playing_ids(records, table)) == sorted(playing)
    assert rosters.count_playing(table) == len(playing)
    assert table.deleted or table.finished == sum(group.phase == "finished" for group in groups)
    assert not (table.deleted and waiting)


def check_event(records, event, own_tables):
    rooms = [table.id for table in own_tables if table.is_room and not table.deleted]
    assert rooms == ([] if event.deleted or event.hosted else [event.room])
    own_tables = [table for table in own_tables if not table.is_room]
    numbers = sorted(table.number for table in own_tables if not table.renewed)
    assert numbers == list(range(1, len(numbers) + 1)), "a table's number was reused"
    assert event.tables == {table.number: table.id for table in own_tables if not table.deleted}
    for game in {each.game for each in event.all_played}:
        assert (event.id in records.get(GameEvents, game).events) != event.deleted
    listed = event.id in records.get(Player, event.organizer).events
    assert listed != (event.deleted or event.hosted)


def check_player(player, groups):
    lobbies = [group.id for group in groups if group.phase == "waiting"]
    assert lobbies == ([player.lobby] if player.lobby else []), "a player waits twice, or nowhere"
    at_tables = [group.table for group in groups if group.phase in ("waiting", "playing")]
    assert len(set(at_tables)) == len(at_tables), "a player has two seats at one table"
    assert all(player.matches[each.table] == each.id for each in groups if each.phase == "playing")


def check_match(match, group, log):
    assert match.step == len(log)
    assert (group.phase == "finished") == (group.result is not None)
    bot_to_act = group.phase == "playing" and any(group.seats[n].bot for n in match.position.acting)
    assert match.deadline or not bot_to_act or group.deserted, "a bot would never move"
    assert group.phase == "playing" or match.deadline is None
