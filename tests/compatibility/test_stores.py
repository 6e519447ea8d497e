"""Both stores as a release left them in mid-evening. `record.py` made the zip files."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from tests.compatibility.record import GAMES, RECORDED_AT, play
from tests.support.clients import Organizer, Phone
from tests.support.clocked import ClockedServer
from tests.support.redis_server import RedisServer

RECORDINGS = sorted(Path(__file__).parent.glob("*.zip"))


@pytest.fixture(params=RECORDINGS, ids=lambda path: path.stem)
def recording(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


def holds(now, then):
    """Whether all that was shown then is shown now. A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def return_to_seat(server, token, group, state):
    phone = Phone(server, token)
    phone.group = group
    assert holds(phone.refresh(), state)
    return phone


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_the_evening_goes_on(recording, store):
    folder = recording / store
    seen = json.loads((folder / "seen.json").read_text())
    with ExitStack() as running:
        url = None
        if store == "redis":
            url = running.enter_context(RedisServer(folder, "--appendonly", "no")).url
        server = running.enter_context(ClockedServer(folder, at=RECORDED_AT, redis_url=url))
        groups = {
            name: [return_to_seat(server, **each) for each in players]
            for name, players in seen["groups"].items()
        }

        event = Organizer(server).api("GET", f"/events/{seen['event']['code']}")
        for table in seen["event"]["tables"]:
            table["url"] = f"{server.url}/t/{table['code']}"
        assert holds(event, seen["event"])
        assert Phone(server).watch(f"table:{event['room']['code']}")["offers"]

        mover = groups["four-in-a-row"][0]
        token = Phone(server).api("POST", f"/seats/{seen['seat_code']}")["token"]
        moved = return_to_seat(server, token, mover.group, {"you": 0})
        groups["four-in-a-row"][0] = moved

        for game in GAMES:
            phone, _ = groups[game]
            assert play(groups[game], Random(1), 2000) > 0
            assert phone.refresh()["result"]["kind"] in ("won", "drawn", "ended"), game
        # The moves from before and after make one log.
        assert not moved.api("GET", f"/groups/{moved.group}/replay")["diverged"]

        _, second = groups["questionnaire"]
        second.command("answer", group=second.group, answers={"tone": "dark"})
        assert second.refresh()["pact"]["tally"]["tone"]["dark"] == 2

        (visitor,) = groups["demo"]
        server.pass_time(6)
        started = visitor.wait_for(lambda state: state["phase"] == "playing")
        assert [seat["bot"] for seat in started["seats"]] == [False, True, True, True]
        second_visitor = Phone(server).sit(started["table"], "Two")
        assert second_visitor.refresh()["lobby"]["waiting_for"] == "bots"
    assert '"level": "error"' not in server.log
