import pytest
from msgspec.structs import replace

from protocol.requests import MoveChannel
from protocol.uploads import UploadFields
from rooms.catalog import membership, publishing, uploads
from rooms.records import Game, Player, Version
from tests.support.world import refused

MEBIBYTE = 2**20


@pytest.fixture
def designer(world):
    player = world.reading().get(Player, world.account("Designer").id)
    world.run(uploads.create_game, player, "mine", "cards")
    return player


def add(world, designer, id, size=1, after=None):
    version = Version(id=id, game="mine", title="Mine", summary="", counts=(2,), added_at=0)
    return world.run(uploads.add_version, designer, version, {"a": bytes(size)}, after)


def game(world):
    return world.reading().get(Game, "mine")


def test_storage_is_charged_once_for_a_version_and_refused_past_the_limit(world, designer):
    world.run(lambda draft: uploads.charge(draft, designer, size=299 * MEBIBYTE))
    for _ in range(2):
        add(world, designer, "one", MEBIBYTE)
    with refused("limit"):
        add(world, designer, "two")
    assert game(world).channels == {"latest": "one", "playtest": "one"}
    assert add(world, replace(designer, admin=True), "two").number == 2


def test_an_account_makes_only_so_many_games(world, designer):
    for number in range(uploads.MAX_GAMES - 1):
        world.run(uploads.create_game, designer, f"game-{number}", "quiz")
    with refused("limit"):
        world.run(uploads.create_game, designer, "more", "quiz")


def test_a_version_that_has_kept_the_files_of_an_overtaken_one_is_refused(world, designer):
    add(world, designer, "one")
    add(world, designer, "two", after="one")
    with refused("not_ready"):
        add(world, designer, "three", after="one")


def test_consent_is_for_the_version_that_the_admin_has_seen(world, designer):
    for id in "one", "two":
        add(world, designer, id)
        world.run(membership.point_channel, game(world), MoveChannel("published", id))
    with refused("not_ready"):
        world.run(membership.consent, game(world), "one")
    assert not publishing.is_listed(game(world), None)
    world.run(membership.consent, game(world), "two")
    world.run(membership.point_channel, game(world), MoveChannel("published", "one"))
    assert publishing.channels_for(game(world), None) == {"published": "two"}


def test_an_archived_game_can_be_played_again_once_it_is_brought_back(world, designer):
    add(world, designer, "one")
    for archived in True, False:
        world.run(
            lambda d, archived=archived: uploads.set_archived(d, game(world), archived=archived)
        )
        assert bool(publishing.channels_for(game(world), designer)) is not archived


def test_the_last_member_cannot_leave(world, designer):
    with refused("forbidden"):
        world.run(
            lambda d: membership.change_members(d, game(world), designer, designer, member=False)
        )


@pytest.mark.parametrize(
    ("title", "id"),
    [("Żółw & Łoś: 2!", "zolw-los-2-ab"), ("龍", "game-ab"), ("a " * 30, "a-" * 14 + "ab")],
)
def test_an_id_is_plain_whatever_the_title(title, id):
    assert uploads.game_id(title, "ab") == id


def test_a_line_break_in_the_rules_counts_once():
    rules = "a\r\n" * (uploads.MAX_RULES_LENGTH // 2)
    assert uploads.checked(UploadFields(rules=rules)).rules == rules
