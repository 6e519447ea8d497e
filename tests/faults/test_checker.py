"""The records of a sound match, doctored in one way at a time."""

import ast
import sys
from pathlib import Path

import msgpack
import pytest

from tests.faults import checker

SECRETS = [f"secret-{seat}-{str(seat) * 16}" for seat in range(2)]
ENDED = {"kind": "ended", "winners": []}


def state(rev, you, ledger, result=None):
    texts = [ledger] if you is None else [ledger, SECRETS[you]]
    shown = {"phase": "finished" if result else "playing", "you": you, "result": result}
    shown |= {"seats": [{"name": "Ada"}, {"name": "Ben"}], "view": [{"text": t} for t in texts]}
    return {"type": "state", "epoch": "e", "rev": rev, "state": shown}


def match(final="0:7 1:8"):
    """Ada plays 7, and has to send it twice. Ben plays 8. Cy looks on."""
    ada, ben = ({"type": "move", "id": "m", "move": move} for move in (7, 8))
    busy = {"type": "error", "id": "m", "code": "unavailable", "message": "Try again."}
    ok = {"type": "ok", "id": "m"}
    return {
        "Ada": [state(1, 0, ""), ada, busy, ada, ok, state(3, 0, final, ENDED)],
        "Ben": [state(1, 1, ""), ben, ok, state(3, 1, final, ENDED)],
        "Cy": [state(1, None, ""), state(3, None, final, ENDED)],
    }


def stories(frames, group="g", start=0):
    return [
        checker.Story(
            checker.Record(
                name, name == "Cy", group, frames=list(enumerate(map(msgpack.packb, own), start))
            )
        )
        for name, own in frames.items()
    ]


def found(frames, log=""):
    return set(checker.check(stories(frames), log))


def test_a_sound_match_has_no_findings():
    assert found(match()) == set()
    figures = checker.figures(stories(match()))
    assert (figures["Moves acknowledged"], figures["Moves sent again"]) == (2, 1)


@pytest.mark.parametrize(
    ("final", "kinds"),
    [
        ("1:8", {"lost"}),
        ("0:7 1:8 0:7", {"twice"}),
        ("0:7 1:8 1:9", {"unasked"}),
        ("1:7 1:8", {"lost", "unasked"}),
    ],
)
def test_a_ledger_that_differs_from_what_was_acknowledged(final, kinds):
    assert found(match(final)) == kinds


def test_two_players_in_one_seat():
    frames = match()
    frames["Di"] = frames["Ben"]
    assert "2 players had seat 1 of g" in checker.check(stories(frames))["seat"]


def test_one_player_in_two_seats():
    frames = match()
    frames["Ben"][-1]["state"]["seats"].append({"name": "Ada"})
    assert found(frames) == {"seat"}


@pytest.mark.parametrize("name", ["Ada", "Cy"])
@pytest.mark.parametrize("secret", [SECRETS[1], f"secret-nobody-{'f' * 16}"])
def test_a_secret_anywhere_in_a_frame(name, secret):
    frames = match()
    frames[name].append({"type": "pong", "note": f"It is {secret}."})
    assert found(frames) == {"leak"}


def test_a_secret_of_the_same_seat_in_another_match():
    other = {"Di": [state(1, 0, "", ENDED)]}
    assert "leak" in checker.check(stories(match()) + stories(other, "another"))


def test_secrets_that_the_checker_cannot_recognize():
    frames = match()
    for frame in frames["Ada"][0], frames["Ada"][-1]:
        frame["state"]["view"][1]["text"] = "a secret in another form"
    assert found(frames) == {"leak"}


def test_a_secret_or_an_error_in_the_log():
    assert found(match(), log=SECRETS[0]) == {"leak"}
    assert found(match(), log='{"level": "error"}') == {"logged"}


@pytest.mark.parametrize("result", [None, {"kind": "abandoned", "winners": []}])
def test_a_match_that_was_not_played_out(result):
    frames = match()
    frames["Ben"][-1]["state"]["result"] = result
    assert found(frames) == {"unfinished"}


def test_a_player_who_never_got_a_seat():
    assert found(match() | {"Di": []}) == {"unfinished"}


@pytest.mark.parametrize(
    "between",
    [
        [state(2, None, "1:8")],
        [state(1, None, "0:7")],
        [state(2, None, "0:7"), state(1, None, "") | {"epoch": "another"}],
    ],
    ids=["another order", "a revision again", "back in time"],
)
def test_snapshots_that_tell_another_history(between):
    frames = match()
    frames["Cy"][1:1] = between
    assert found(frames) == {"order"}


def test_a_refusal_that_is_not_for_now():
    frames = match()
    frames["Ben"].append({"type": "error", "id": "n", "code": "stale_turn", "message": "No."})
    assert found(frames) == {"refused"}


@pytest.mark.parametrize(("start", "at_once"), [(0, 2), (100, 1)])
def test_only_matches_that_overlap_count_as_at_once(start, at_once):
    both = stories(match()) + stories(match(), "another", start)
    assert checker.figures(both)["Matches at once"] == at_once


def test_the_checker_shares_no_code_with_the_server():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text())))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    assert imported - sys.stdlib_module_names == {"msgpack"}
