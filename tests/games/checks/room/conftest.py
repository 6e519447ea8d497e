import pytest

from tests.games.toys import marked_place


@pytest.fixture
def found_in(check_toy, tmp_path):
    """What the checks find in a room game: each kind, whether it is `# here`, and its cause."""

    def find(*changes, **how):
        report = check_toy(*changes, **{"base": "RoomGame"} | how)
        marked = marked_place(tmp_path) if any("# here" in each for each in changes) else None
        problems = [trial.problem for trial in report.failures]
        found = [(each.kind, each.place == marked, each.cause) for each in problems]
        for warning in report.warnings:
            heading, _, cause = warning.partition("\n")
            place, kind = heading.split(": Warning: ")
            found.append((kind, place.endswith(f"/{marked}"), " ".join(cause.split())))
        return found

    return find


@pytest.fixture
def tell_apart(found_in):
    """Asserts that a faulty game has one finding, at its marked line, and its sound twin none."""

    def compare(game, faulty, sound, kind, says, **how):
        [(found, is_at_its_line, cause)] = found_in(*game, faulty, **how)
        assert (found, is_at_its_line) == (kind, True)
        assert says in cause
        assert found_in(*game, sound, **how) == []

    return compare
