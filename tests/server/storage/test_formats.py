from hashlib import sha256
from random import Random

import pytest
from msgspec import DecodeError
from msgspec.structs import replace

from rooms.records import Match
from server.storage import formats
from server.storage.dictionary import DICTIONARY
from tests.support.playtests import History
from tests.support.world import World


def test_the_dictionary_never_changes_or_stored_records_could_not_be_read():
    assert sha256(DICTIONARY).hexdigest()[:16] == "4b24bec27436ddf8"


def test_only_a_record_at_rest_is_compressed():
    past = History()
    match = past.match(past.version(1), past.event())
    past.run(past.add_up)
    summed = past.records[match.key]

    plain, compressed = formats.dump(match), formats.dump(summed)

    assert (plain[0], compressed[0]) == (1, 2)
    assert len(compressed) < len(plain) / 2
    assert formats.load_record(match.key, compressed) == summed


@pytest.mark.parametrize("size", [0, 300, 5000, 40_000, 200_000])
def test_a_match_is_read_as_it_was_written_however_much_each_move_changes(size):
    world, chance = World(), Random(size)
    _, group = world.crowd(world.open_event(seats=2), 2)
    match = world.reading().get(Match, group.id)
    state, stored, base, bases = bytearray(size), b"", None, set()
    for _ in range(40):
        at, length = chance.randint(0, size), size // chance.choice([2, 20, 100, 1000])
        state[at : at + length] = chance.randbytes(chance.randint(0, length))
        match = replace(match, position=replace(match.position, state=bytes(state)))
        value, new_base = formats.dump_after_move(match, base)
        stored = value + stored[len(value) :] if base and new_base is base else value
        bases.add(base := new_base)

        assert formats.load_record(match.key, stored) == match
        assert formats.base_of(stored) == base
        assert formats.without_base(stored) == formats.dump(match)
    assert len(bases) > 1 or size in (0, 200_000)


@pytest.mark.parametrize("stored", [b"\x02", b"\x02\xff\xff", b"\x03", b"\x03\0\4\0\2\xff\xff"])
def test_a_damaged_one_is_an_error_of_decoding(stored):
    with pytest.raises(DecodeError):
        formats.load_record("group:x", stored)
