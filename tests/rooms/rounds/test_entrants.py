import pytest

from protocol import frames
from protocol.requests import AddBots, MovePlayer
from protocol.rounds import MAX_ENTRANTS
from rooms import erasing
from rooms.events import lifecycle, moderation, organizer_actions, tables
from rooms.play import absence
from rooms.records import Group, Player, Round, Tournament
from rooms.rounds import entrants, judging
from tests.support.world import STRANGER, refused


def test_people_join_once_by_any_code_and_sit_nowhere_yet(world, night):
    night = night(0)
    ann = world.guest("Ann")
    for code in night.event.room, night.event.tables[1], night.event.tables[2]:
        assert world.run(entrants.enter, world.reading().get(Player, ann.id), code) is None
    night.join("ann")
    assert [row.name for row in night.state.standings] == ["Ann", "ann 2"]
    assert not world.all(Group)


def test_joining_again_leads_to_the_match_and_a_latecomer_waits(world, night):
    night = night(2)
    night.next_round()
    (group,) = night.groups
    assert world.enter(night.seated(group)[0], night.event).id == group.id
    late = night.join("Late")
    assert night.phone(late).groups == []
    night.finish()
    night.next_round()
    assert late.id in night.placed


def test_a_replaced_code_lets_entrants_come_back_and_nobody_new_in(world, night):
    night = night(1)
    (known,), old = night.people, night.event.tables[1]
    night.do(entrants.drop_out, known)
    night.do(tables.renew_code, 1)
    world.run(entrants.enter, world.reading().get(Player, known), old)
    assert night.state.present == 1
    with refused("not_found"):
        world.run(entrants.enter, world.reading().get(Player, world.guest().id), old)


def test_generated_names_are_those_of_the_seats_too(night):
    night = night(2, names="generated")
    night.next_round()
    names = {row.name for row in night.state.standings}
    assert names == {seat.name for seat in night.groups[0].seats}
    assert not any(name.startswith("Guest") for name in names)


def test_someone_who_drops_out_keeps_their_points_and_can_come_back(world, night):
    night = night(4)
    night.play_round()
    winner = night.seated(night.groups[0])[0]
    night.do(entrants.drop_out, winner.id)
    night.play_round()
    assert winner.id not in night.placed
    assert (night.row(winner).status, night.row(winner).points) == ("out", 3)
    world.enter(winner, night.event)
    night.play_round()
    assert winner.id in night.placed


@pytest.mark.parametrize("comes_back", [False, True])
def test_leaving_a_match_loses_it_and_is_dropping_out(world, night, comes_back):
    night = night(4)
    night.next_round()
    group = night.groups[0]
    leaver, other = night.seated(group)
    world.send(leaver, frames.Leave, group)
    assert night.phone(leaver).groups == []
    while world.fresh(group).live:
        world.wait(2)
        if world.see(other, group).turn:
            world.move(other, group, "pass")
    assert world.fresh(group).result.winners == (0,)
    assert (night.row(leaver).points, night.row(other).points) == (0, 3)
    night.finish()
    if comes_back:
        world.enter(leaver, night.event)
    night.play_round()
    assert (leaver.id in night.placed) == comes_back
    assert night.row(leaver).status == ("in" if comes_back else "out")


@pytest.mark.parametrize(("seconds", "status"), [(35, "in"), (45, "gone")])
def test_someone_is_gone_once_a_bot_had_to_finish_their_match(world, night, seconds, status):
    night = night(2, grace_seconds=10)
    night.next_round()
    (group,) = night.groups
    here, away = night.seated(group)
    world.wait_with([here], group, seconds)
    world.move(here, group, "win")
    assert world.fresh(group).seats[1].away
    assert night.row(away).status == status
    world.enter(away, night.event)
    assert night.row(away).status == "in"


def test_a_bot_wins_nothing_for_someone_who_never_came(world, night):
    night = night(2, grace_seconds=10)
    night.next_round()
    (group,) = night.groups
    away, here = night.seated(group)
    while world.fresh(group).live:
        world.wait_with([here], group, 2)
        if world.see(here, group).turn:
            world.move(here, group, "pass")
    assert world.fresh(group).result.winners == (0,)
    assert (night.row(away).points, night.row(here).points) == (0, 3)


def test_leaving_a_game_that_has_no_bots_does_not_escape_the_loss(world, night):
    world.publish("relay", (2,), stand_in=False)
    night = night(2)
    night.next_round()
    leaver, other = night.seated(night.groups[0])
    world.send(leaver, frames.Leave, night.groups[0])
    assert night.groups[0].result.kind == "abandoned"
    assert (night.row(leaver).losses, night.row(other).wins) == (1, 1)


def test_a_match_that_all_have_walked_away_from_leaves_them_gone(world, night):
    night = night(2)
    night.next_round()
    world.wait(2 * absence.ABANDON_SECONDS)
    assert [row.status for row in night.state.standings] == ["gone", "gone"]


def test_renaming_reaches_the_standings_before_any_seat(world, night):
    night = night(2)
    first, _ = night.people.values()
    night.do(moderation.rename, first.id, "Guest 2")
    night.next_round()
    assert night.row(first).name == "Guest 2 2"
    assert {seat.name for seat in night.groups[0].seats} == {"Guest 2", "Guest 2 2"}


def test_a_removed_player_is_nameless_and_kept_out_until_readmitted(world, night):
    night = night(4)
    night.play_round()
    rude = next(iter(night.people.values()))
    night.do(moderation.remove, rude.id)
    assert (night.row(rude).name, night.row(rude).status) == ("—", "removed")
    for attempt in night.phone, lambda person: world.enter(person, night.event):
        with refused("forbidden"):
            attempt(rude)
    night.play_round()
    assert rude.id not in night.placed
    night.do(moderation.readmit, rude.id)
    assert (night.row(rude).name, night.row(rude).status) == ("Guest 1", "in")


def test_someone_removed_before_playing_leaves_the_standings(night):
    night = night(2)
    night.do(moderation.remove, next(iter(night.people)))
    assert [row.name for row in night.state.standings] == ["Guest 2"]


def test_erasing_takes_the_name_out_and_leaves_the_others_results(world, night):
    night = night(4)
    night.play_round()
    erased, opponent = night.seated(night.groups[0])
    name, group = night.row(erased).name, night.groups[0]
    world.run(lambda draft: erasing.begin(draft, draft.get(Player, erased.id)))
    night.play_round()
    assert erased.id not in night.placed
    world.run(erasing.from_groups, erased.id, [group.id])
    assert not any(name.encode() in stored for stored in world.stored.values())
    assert night.row(opponent).opponents_points >= 3


def test_guests_are_not_placed_once_the_event_is_for_accounts(world, night):
    night = night(2)
    accounts = [world.account(name) for name in ("Ada", "Bo")]
    for each in accounts:
        world.enter(each, night.event)
    world.change(night.event, access="signed_in")
    night.next_round()
    assert night.placed == {each.id for each in accounts}


def test_bots_enter_and_score_like_anyone(world, night):
    night = night(0, game="pairs")
    night.do(entrants.add_bots, 5)
    night.next_round()
    world.wait(120)
    assert [row.points for row in night.state.standings] == [3, 3, 3, 0, 0]
    bot = night.state.standings[0].player
    night.do(moderation.rename, bot, "Deep Thought")
    assert night.state.standings[0].name == "Deep Thought"
    assert night.do(moderation.remove, bot).removed == ()
    assert night.state.present == 4


def test_there_is_a_limit_to_the_entrants(night):
    night = night(1)
    with refused("limit"):
        night.do(entrants.add_bots, MAX_ENTRANTS)


def test_nothing_but_a_round_makes_a_group(world, night):
    night = night(2)
    night.play_round()
    (group,) = night.groups
    player = night.seated(group)[0]
    for attempt in (
        lambda: world.send(player, frames.Again, group),
        lambda: world.sit(player, night.event),
        lambda: night.do(organizer_actions.fill_with_bots, AddBots(table=1)),
        lambda: night.do(organizer_actions.move_player, MovePlayer(player.id, table=2)),
    ):
        with refused("forbidden"):
            attempt()


def test_only_entrants_and_the_organizer_see_names(world, night):
    night = night(2)
    with refused("sign_in_required"):
        night.phone(STRANGER)
    with refused("forbidden"):
        night.phone(world.guest())
    with refused("forbidden"):
        world.see(next(iter(night.people.values())), f"rounds:{night.event.id}")
    with refused("forbidden"):
        world.see(STRANGER, f"rounds:{night.event.id}:guess")
    key = night.do(organizer_actions.share_projector, True).projector_key
    assert len(world.see(STRANGER, f"rounds:{night.event.id}:{key}").standings) == 2


def test_an_event_without_rounds_has_none_of_this(world):
    event = world.open_event()
    with refused("invalid"):
        world.see(world.organizer, f"rounds:{event.id}")
    with refused("invalid"):
        world.organize(event, judging.show_podium, True)


def test_deleting_the_event_deletes_its_rounds(world, night):
    night = night(2)
    night.play_round()
    night.next_round()
    night.do(lifecycle.delete_event)
    assert world.all(Tournament) == world.all(Round) == []
    night.finish()
