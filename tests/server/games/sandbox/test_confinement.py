"""What a sandboxed game cannot do. Each test has a twin, in which the same game runs bare."""

import json
import subprocess

import msgpack
import pytest

from games.runtime.faults import BadFolder
from protocol.codec import encode_move
from protocol.steps import GameFault, StepRequest
from server.games.playouts import setup_request
from tests.support import prying
from tests.support.prying import ALL_DONE, ALL_REFUSED
from tests.support.sandboxes import needs_sandbox, pool_of, without

pytestmark = [pytest.mark.anyio, needs_sandbox]

twins = pytest.mark.parametrize(
    ("version", "report", "traces"),
    [("uploaded", ALL_REFUSED, set()), ("bare", ALL_DONE, {"file", "connection"})],
    ids=["sandboxed", "bare"],
)


@pytest.fixture
def bait(tmp_path):
    (tmp_path / "store").write_text("every secret")
    with prying.bait(tmp_path, tmp_path / "store") as bait:
        yield bait


@twins
async def test_prying_when_loaded_set_up_and_played(bait, version, report, traces):
    async with pool_of(bait.files) as pool:
        positions = [(await pool.step(version, setup_request(2, {}))).position]
        for seat, move in enumerate([encode_move("pry"), None]):
            request = StepRequest(2, b"seed", seat + 1, 0, positions[-1].state, seat, move)
            positions.append((await pool.step(version, request)).position)
    for position in positions:
        assert prying.reports(msgpack.unpackb(position.public_view)) == [report, report]
    assert bait.traces() == traces


@twins
async def test_prying_when_checked(bait, version, report, traces):
    async with pool_of({}) as pool:
        check = pool.smoke_test if version == "bare" else pool.check_uploaded
        with pytest.raises(BadFolder) as caught:
            await check(bait.files, [2], {"tell": True})
    told = caught.value.cause.removeprefix("ValueError: ").removesuffix(" (players: 2)")
    assert json.loads(told) == report
    assert bait.traces() == traces


@pytest.fixture(params=["Landlock", "seccomp", "libseccomp"])
def lacking(request, monkeypatch, tmp_path_factory):
    """The part of the sandbox that child processes do not find."""

    def start(args, **options):
        return subprocess.Popen(without(request.param, args), **options)

    if request.param == "libseccomp":
        folder = tmp_path_factory.mktemp("packages")
        (folder / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
        monkeypatch.syspath_prepend(folder)
    else:
        monkeypatch.setattr("server.games.game_process.Popen", start)
    return request.param


async def test_without_a_part_of_the_sandbox_nothing_uploaded_is_run(bait, lacking):
    reason = f"the sandbox needs {lacking}"
    async with pool_of(bait.files) as pool:
        assert (await pool.sandbox_trouble()).startswith(reason)
        with pytest.raises(BadFolder, match=f"this server cannot run it: {reason}"):
            await pool.check_uploaded(bait.files, [2])
        with pytest.raises(GameFault, match=reason):
            await pool.step("uploaded", setup_request(2, {}))
        assert not bait.traces()

        await pool.step("bare", setup_request(2, {}))
        assert bait.traces() == {"file", "connection"}


async def test_another_system_has_no_sandbox(monkeypatch):
    async with pool_of({}) as pool:
        with monkeypatch.context() as patch:
            patch.setattr("sys.platform", "darwin")
            assert await pool.sandbox_trouble() == "the sandbox needs Linux"
