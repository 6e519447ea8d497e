import asyncio
from contextlib import ExitStack

import pytest
from argon2 import PasswordHasher, Type, extract_parameters

from protocol.errors import TooFast
from rooms.people.rate_limits import PASSWORDS
from server.http import passwords
from tests.support.clients import PASSWORD

pytestmark = pytest.mark.anyio

HALL = 1200


def nobody_plays():
    return False


async def test_a_hash_is_argon2id_at_the_least_that_owasp_allows():
    made = extract_parameters(await passwords.HashQueue(nobody_plays).hash_new(PASSWORD))
    assert (made.type, made.memory_cost, made.time_cost) == (Type.ID, 19 * 1024, 2)


async def test_a_hash_of_the_first_release_verifies_and_is_renewed_once():
    line, old = passwords.HashQueue(nobody_plays), PasswordHasher(3, 65536, 4).hash(PASSWORD)
    assert await line.verify(old, "another password") is None
    new, twin = await asyncio.gather(line.verify(old, PASSWORD), line.verify(old, PASSWORD))
    assert extract_parameters(new).memory_cost == 19 * 1024
    assert new == twin == await line.verify(new, PASSWORD)


async def test_one_address_with_a_long_line_does_not_hold_up_another():
    done = []

    async def sign_up(address):
        with passwords.place_in_line(address, nobody_plays) as line:
            await line.hash_new(PASSWORD)
        done.append(address)

    await asyncio.gather(*map(sign_up, ["hall"] * 5 + ["home"]))
    assert done.index("home") == 1


def test_a_hall_has_room_in_the_line_and_past_its_end_the_refusal_is_at_once():
    def join(address, count):
        for _ in range(count):
            places.enter_context(passwords.place_in_line(address, nobody_plays))

    assert min(passwords.MAX_WAITING_AT_ADDRESS, PASSWORDS.burst / 2) >= HALL
    with ExitStack() as places:
        join("hall", passwords.MAX_WAITING_AT_ADDRESS)
        with pytest.raises(TooFast):
            join("hall", 1)
        join("school", passwords.MAX_WAITING - passwords.MAX_WAITING_AT_ADDRESS)
        with pytest.raises(TooFast):
            join("home", 1)
        places.close()
        join("hall", 1)
