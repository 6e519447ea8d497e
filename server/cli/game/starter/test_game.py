from pathlib import Path

from games.kit.testing import check_game


def test_the_game_passes_its_checks() -> None:
    check_game(Path(__file__).parent, strict=True)
