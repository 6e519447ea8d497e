"""An event's results: the rows from a `World`, and the files from a server."""

import csv
from io import BytesIO, StringIO

from openpyxl import load_workbook

from protocol import frames
from rooms import erasing
from rooms.events import lifecycle, moderation, organizer_actions
from rooms.records import Group, Player
from rooms.rounds import entrants
from server.reports import result_sheet
from tests.support.clients import Phone
from tests.support.tournaments import Night
from tests.support.world import World


def rows(world, event, *columns):
    sheet = result_sheet.results(world.reading(), world.fresh(event))
    finished = [g.id for g in world.all(Group) if f"finished:{event.id}" in g.index_entries()]
    steps = [[id] for id in sheet.source] if event.rounds else [finished]
    found = (row for ids in steps for row in sheet.rows(ids, world.reading()))
    return [tuple(getattr(row, column) for column in columns) for row in found]


def test_each_match_that_is_over_has_a_row_for_each_player():
    world = World()
    event = world.open_event(seats=2, tables=3)
    (winner, _), won = world.crowd(event, 2)
    world.move(winner, won, "win")
    world.organize(event, organizer_actions.end_match, world.crowd(event, 2, table=2)[1].id)
    world.crowd(event, 2, table=3)
    assert rows(world, event, "round", "table", "game", "name", "result") == [
        (None, 1, "relay", "Guest 1", "win"),
        (None, 1, "relay", "Guest 2", "loss"),
        (None, 2, "relay", "Guest 1", "abandoned"),
        (None, 2, "relay", "Guest 2", "abandoned"),
    ]


def test_removed_and_erased_players_have_neither_a_name_nor_an_id():
    world = World()
    plain = world.open_event(seats=3)
    (kept, removed, erased), match = world.crowd(plain, 3)
    night = Night(world, 0, seats=3)
    world.move(kept, match, "win")
    for person in kept, removed, erased:
        night.people[person.id] = person
        world.enter(person, night.event)
    night.play_round()
    world.run(erasing.begin, world.reading().get(Player, erased.id))
    world.run(erasing.from_groups, erased.id, [group.id for group in world.all(Group)])
    for event in plain, night.event:
        world.organize(event, moderation.remove, removed.id)
        found = rows(world, event, "name", "player")
        assert sorted(found, key=str) == [("Guest 1", kept.id), (None, None), (None, None)]


def test_with_rounds_the_rows_add_up_to_the_standings():
    night = Night(World(), 5, game="pairs")
    world, first = night.world, night.play_round()
    corrected = night.groups[0]
    night.next_round()
    world.send(night.seated(night.groups[0])[0], frames.Leave, night.groups[0])
    night.do(organizer_actions.end_match, night.groups[0].id)
    night.enter_result(first, corrected, "won", corrected.players[1])

    found = rows(world, night.event, "round", "player", "result", "points", "corrected", "seat")

    assert found[:2] == [
        (1, corrected.players[0], "loss", 0, "yes", 1),
        (1, corrected.players[1], "win", 3, "yes", 2),
    ]
    assert found[4] == (1, first.byes[0], "bye", 3, None, None)
    assert [row[2] for row in found[5:]] == ["loss", "win", "bye"]
    for standing in night.state.standings:
        assert sum(row[3] for row in found if row[1] == standing.player) == standing.points


def test_a_bot_that_has_entered_has_its_own_seats_row():
    night = Night(World(), 1, seats=3)
    night.do(entrants.add_bots, 2)
    night.next_round()
    (match,) = night.groups
    night.do(organizer_actions.end_match, match.id)
    assert rows(night.world, night.event, "seat", "name", "bot") == [
        (at + 1, seat.name, "yes" if seat.bot else "no") for at, seat in enumerate(match.seats)
    ]


def test_a_download_ends_quietly_if_its_event_is_deleted():
    night = Night(World(), 2)
    night.play_round()
    sheet = result_sheet.results(night.world.reading(), night.event)
    night.do(lifecycle.delete_event)
    assert list(sheet.rows(sheet.source, night.world.reading())) == []


def test_the_files_have_scores_and_keep_what_was_typed_as_text(server, organizer):
    table = organizer.open_table("market-day", name='Żółw "night"/1')
    phone = Phone(server).sit(table, "=1+1")
    organizer.steer("POST", "/bots", table=1)
    while not (state := phone.wait_for(lambda state: state["moves"] or state["result"]))["result"]:
        phone.move()

    file = organizer.http.get(f"/events/{organizer.code}/results.csv")
    book = organizer.http.get(f"/events/{organizer.code}/results.xlsx")

    found = list(csv.DictReader(StringIO(file.content.decode("utf-8-sig"))))
    assert [float(row["score"]) for row in found] == state["result"]["scores"]
    assert [found[0][key] for key in ("name", "game", "round")] == ["'=1+1", "market-day", ""]
    assert file.headers["content-disposition"].endswith("w%20%22night%22%2F1%20-%20results.csv")
    assert load_workbook(BytesIO(book.content)).active["D2"].value == "=1+1"
